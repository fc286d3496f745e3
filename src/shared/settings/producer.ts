import { CLIENT_SETTINGS } from './client.ts';
import { InvalidSettingError, resolveSettings } from './parse.ts';
import { flag, int, INT_MAX, long, MIB, oneOf, text, type Overrides, type ValuesOf } from './setting.ts';

/** A broker remembers this many batches of a producer, so it could not tell an older one for a repeat. */
export const MAX_IDEMPOTENT_IN_FLIGHT = 5;

export const PRODUCER_SETTINGS = {
  acks: oneOf(
    ['all', '-1', '1', '0'],
    'Who must have a record before it counts as sent: the ISR, the leader or nobody.',
  ),
  'enable.idempotence': flag(
    true,
    'Numbers the batches, so that a retry is neither stored twice nor out of order.',
  ),
  retries: int(INT_MAX, 'How often a batch is sent again after an error that may pass.'),
  'max.in.flight.requests.per.connection': int(5, 'How many requests may await an answer from one broker.', {
    min: 1,
  }),
  'delivery.timeout.ms': int(
    120_000,
    'How long a record may take, with all its retries, before it is reported failed.',
  ),

  'linger.ms': long(5, 'How long a batch waits for more records.'),
  'batch.size': int(16_384, 'The bytes at which a batch is full.'),
  'compression.type': oneOf(['none', 'gzip', 'snappy', 'lz4', 'zstd'], 'The codec of each batch.'),
  'buffer.memory': long(32 * MIB, 'The bytes of unacknowledged records at which further sends wait.'),
  'max.block.ms': long(60_000, 'How long a send waits for metadata or for room in the buffer.'),
  'max.request.size': int(MIB, 'The largest request, and so the largest record.'),

  'lab.partitioner': oneOf(
    ['murmur2', 'crc32', 'round-robin'],
    "Where records go: by Java's hash of the key, by librdkafka's, or to each partition in turn.",
    { labOnly: true },
  ),
  'partitioner.ignore.keys': flag(false, 'Places keyed records as if they had no key.'),
  'partitioner.adaptive.partitioning.enable': flag(
    true,
    'Sends more keyless records to partitions with short queues.',
  ),

  'transactional.id': text('', 'Turns transactions on. A new producer with the same id fences this one.'),
  'transaction.timeout.ms': int(60_000, 'How long a transaction may stay open before the broker aborts it.'),

  ...CLIENT_SETTINGS,
  'metadata.max.idle.ms': long(
    300_000,
    'A topic that gets no record for this long is no longer asked about.',
    { min: 5_000 },
  ),
};

export type ProducerSettings = ValuesOf<typeof PRODUCER_SETTINGS>;

/** Applies the rules that span settings. As in Java, a default gives way silently, and a choice does not. */
export function resolveProducerSettings(overrides: Overrides): ProducerSettings {
  const settings = resolveSettings('producer', PRODUCER_SETTINGS, overrides);
  const idempotent = isIdempotent(settings, 'enable.idempotence' in overrides);
  if (settings['transactional.id'] !== '' && !idempotent)
    throw new InvalidSettingError('Cannot set a transactional.id without also enabling idempotence.');

  const oneAttemptMs = settings['linger.ms'] + settings['request.timeout.ms'];
  if (settings['delivery.timeout.ms'] < oneAttemptMs && 'delivery.timeout.ms' in overrides)
    throw new InvalidSettingError('delivery.timeout.ms must be at least linger.ms + request.timeout.ms.');
  return {
    ...settings,
    'enable.idempotence': idempotent,
    'delivery.timeout.ms': Math.max(settings['delivery.timeout.ms'], oneAttemptMs),
  };
}

function isIdempotent(settings: ProducerSettings, chosen: boolean): boolean {
  if (!settings['enable.idempotence']) return false;
  const refuse = (need: string): never => {
    throw new InvalidSettingError(`The idempotent producer needs ${need}. Or set enable.idempotence=false.`);
  };
  if (settings.retries === 0) return chosen && refuse('retries above 0');
  if (settings.acks === '0' || settings.acks === '1') return chosen && refuse('acks=all');
  return (
    settings['max.in.flight.requests.per.connection'] <= MAX_IDEMPOTENT_IN_FLIGHT ||
    refuse(`max.in.flight.requests.per.connection of at most ${MAX_IDEMPOTENT_IN_FLIGHT}`)
  );
}
