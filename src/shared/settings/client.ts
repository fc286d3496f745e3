import { int, list, long, text, type ValuesOf } from './setting.ts';

/** What the producer, the consumer and the admin client have in common. */
export const CLIENT_SETTINGS = {
  'bootstrap.servers': list([], 'The host:port of brokers to ask for the rest of the cluster.'),
  'client.id': text('', 'The name that brokers know this client by.'),
  'request.timeout.ms': int(30_000, 'How long to wait for a response before closing the connection.'),
  'metadata.max.age.ms': long(300_000, 'How old the view of the cluster may get when nothing goes wrong.'),
  'retry.backoff.ms': long(100, 'The wait before the first retry. It doubles with each further one.'),
  'retry.backoff.max.ms': long(1_000, 'The longest wait between two retries.'),
  'reconnect.backoff.ms': long(50, 'The wait before dialling a broker again. It doubles with each failure.'),
  'reconnect.backoff.max.ms': long(1_000, 'The longest wait before dialling a broker again.'),
  'socket.connection.setup.timeout.ms': long(10_000, 'How long a new connection may take to answer.'),
};

export const ADMIN_SETTINGS = {
  ...CLIENT_SETTINGS,
  'default.api.timeout.ms': int(60_000, 'How long a call may take, with all its retries.'),
};

export type ClientSettings = ValuesOf<typeof CLIENT_SETTINGS>;
export type AdminSettings = ValuesOf<typeof ADMIN_SETTINGS>;
