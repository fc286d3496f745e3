import { ADMIN } from './admin.ts';
import { CONSUMER } from './consumer.ts';
import { GROUPS } from './groups.ts';
import { PRODUCER } from './producer.ts';
import { TRANSACTIONS } from './transactions.ts';

/** Each runs on the simulated cluster and against Apache Kafka, so none may depend on how long anything takes. */
export const BEHAVIOURS = {
  'the admin client': ADMIN,
  'the producer': PRODUCER,
  'the consumer': CONSUMER,
  'a consumer group': GROUPS,
  transactions: TRANSACTIONS,
};
