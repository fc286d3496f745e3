import {
  flag,
  int,
  long,
  LONG_MAX,
  MIB,
  oneOf,
  short,
  type SettingsTable,
  type ValuesOf,
} from './setting.ts';
import { COORDINATOR_SETTINGS } from './coordinator.ts';
import { TOPIC_SETTINGS } from './topic.ts';

export const RACK_AWARE_SELECTOR = 'org.apache.kafka.common.replica.RackAwareReplicaSelector';

const OWN_SETTINGS = {
  'num.partitions': int(1, 'The partitions of a topic created without a count.', { min: 1 }),
  'default.replication.factor': int(1, 'The replicas of a topic created without a count.', { min: 1 }),
  'auto.create.topics.enable': flag(true, 'Creates a topic when a client asks for one that does not exist.'),
  'delete.topic.enable': flag(true, 'Allows topics to be deleted.'),

  'replica.lag.time.max.ms': long(30_000, 'How long a follower may stay behind before it leaves the ISR.', {
    min: 1,
  }),
  'replica.fetch.wait.max.ms': int(500, "How long a follower's fetch waits for new records.", { min: 1 }),
  'replica.fetch.max.bytes': int(MIB, 'The bytes that a follower asks for from each partition.'),
  'replica.fetch.response.max.bytes': int(10 * MIB, 'The bytes that a follower asks for in all.'),
  'replica.fetch.backoff.ms': int(1000, 'How long a follower waits after a failed fetch.', { min: 1 }),
  'replica.socket.timeout.ms': int(30_000, 'How long a follower waits for an answer.', { min: 1 }),
  'replica.high.watermark.checkpoint.interval.ms': long(5000, 'How often high watermarks are saved.', {
    min: 1,
  }),
  'replica.selector.class': oneOf(
    ['', RACK_AWARE_SELECTOR],
    'Lets consumers read from a follower in their own rack (KIP-392).',
  ),
  'lab.replica.truncation': oneOf(
    ['leader-epoch', 'high-watermark'],
    'How a follower finds what to cut. high-watermark is historic: Kafka before 0.11 (KIP-101), whose controller also left a restarted broker in the ISR.',
    { labOnly: true },
  ),
  'lab.eligible.leader.replicas.enable': flag(
    true,
    'Tracks replicas that are safe to elect when the ISR is empty (KIP-966). In Kafka, the feature eligible.leader.replicas.version.',
    { labOnly: true },
  ),

  'broker.heartbeat.interval.ms': int(2000, 'How often a broker tells the controller that it is alive.', {
    min: 1,
  }),
  'broker.session.timeout.ms': int(
    9000,
    'How long the controller waits for a heartbeat before it fences a broker.',
    { min: 1 },
  ),
  'controlled.shutdown.enable': flag(true, 'Moves leaderships away before a broker stops.'),
  'controller.quorum.fetch.timeout.ms': int(
    2000,
    'How long a combined cluster goes without a controller before it elects one.',
    { min: 1 },
  ),
  'auto.leader.rebalance.enable': flag(true, 'Hands leadership back to the first assigned replica.'),
  'leader.imbalance.check.interval.seconds': long(300, 'How often leadership is handed back.', { min: 1 }),
  'unclean.leader.election.interval.ms': long(
    300_000,
    'How often offline partitions are checked for an unclean election.',
    { min: 1 },
  ),

  'log.retention.hours': int(168, 'Stands for log.retention.ms, where that and the minutes are unset.', {
    min: -1,
  }),
  'log.retention.minutes': int(168 * 60, 'Stands for log.retention.ms, where that is unset.', {
    min: -1,
    unsetByDefault: true,
  }),
  'log.roll.hours': int(168, 'Stands for log.roll.ms, where that is unset.', { min: 1 }),
  'log.retention.check.interval.ms': long(300_000, 'How often retention runs.', { min: 1 }),
  'log.initial.task.delay.ms': long(30_000, 'How long after a start retention first runs.'),
  'log.cleaner.enable': flag(true, 'Runs compaction.'),
  'log.cleaner.backoff.ms': long(15_000, 'How long the cleaner rests when it finds nothing to do.', {
    min: 1,
    dynamic: true,
  }),
  'log.flush.offset.checkpoint.interval.ms': int(60_000, 'How often recovery points are saved.', { min: 1 }),
  'producer.id.expiration.ms': int(
    86_400_000,
    "How long a partition remembers an idle producer's sequence.",
    { min: 1, dynamic: true },
  ),

  'socket.request.max.bytes': int(100 * MIB, 'The largest request; a larger one closes its connection.', {
    min: 1,
  }),
  'fetch.max.bytes': int(55 * MIB, 'The most that one fetch returns.', { min: 1024 }),
  'max.request.partition.size.limit': int(2000, 'The most partitions in one page of a topic description.', {
    min: 1,
  }),

  'leader.replication.throttled.rate': long(LONG_MAX, "A leader's bytes a second in a reassignment.", {
    inert: true,
    dynamic: true,
  }),
  'follower.replication.throttled.rate': long(LONG_MAX, "A follower's bytes a second in a reassignment.", {
    inert: true,
    dynamic: true,
  }),
  'replica.alter.log.dirs.io.max.bytes.per.second': long(LONG_MAX, 'The rate of moves between log folders.', {
    inert: true,
    dynamic: true,
  }),

  'offsets.topic.replication.factor': short(3, 'The replicas of __consumer_offsets.'),
  'transaction.state.log.replication.factor': short(3, 'The replicas of __transaction_state.'),
  'transaction.state.log.min.isr': int(2, 'min.insync.replicas for __transaction_state.', { min: 1 }),
  ...COORDINATOR_SETTINGS,
};

/** Each topic setting again, under the name by which a broker gives its default. */
const TOPIC_DEFAULTS: SettingsTable = Object.fromEntries(
  Object.values(TOPIC_SETTINGS).flatMap(({ brokerName, ...setting }) =>
    brokerName ? [[brokerName, { ...setting, dynamic: true }]] : [],
  ),
);

export const BROKER_SETTINGS: typeof OWN_SETTINGS & SettingsTable = { ...OWN_SETTINGS, ...TOPIC_DEFAULTS };

export type BrokerSettings = ValuesOf<typeof OWN_SETTINGS>;

/** Where a new cluster departs from Kafka's defaults, so that it is safe and quick as it comes. */
export function startingOverrides(brokerCount: number): Record<string, string> {
  const capped = (count: number): string => String(Math.min(count, brokerCount));
  return {
    'default.replication.factor': capped(3),
    'min.insync.replicas': capped(2),
    'offsets.topic.replication.factor': capped(3),
    'transaction.state.log.replication.factor': capped(3),
    'transaction.state.log.min.isr': capped(2),
    'replica.selector.class': RACK_AWARE_SELECTOR,
    'group.initial.rebalance.delay.ms': '0',
  };
}
