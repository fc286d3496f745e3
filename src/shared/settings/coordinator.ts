import { flag, int, INT_MAX, list, long, oneOf } from './setting.ts';

const POSITIVE = { min: 1 };
const INERT = { inert: true };

/** The broker settings of groups, offsets and transactions. */
export const COORDINATOR_SETTINGS = {
  'group.initial.rebalance.delay.ms': int(3000, 'How long a new group waits for more members.'),
  'group.min.session.timeout.ms': int(6000, 'The shortest session that a classic member may ask for.'),
  'group.max.session.timeout.ms': int(1_800_000, 'The longest session that a classic member may ask for.'),
  'group.max.size': int(INT_MAX, 'The most members in a classic group.', POSITIVE),

  'group.consumer.session.timeout.ms': int(
    45_000,
    'How long a KIP-848 member may go without a heartbeat.',
    POSITIVE,
  ),
  'group.consumer.heartbeat.interval.ms': int(5000, 'How often a KIP-848 member heartbeats.', POSITIVE),
  'group.consumer.assignment.interval.ms': int(1000, 'The least time between two assignments of a group.', {
    dynamic: true,
  }),
  'group.consumer.max.size': int(INT_MAX, 'The most members in a KIP-848 group.', POSITIVE),
  'group.consumer.assignors': list(
    ['uniform', 'range'],
    'The assignors that KIP-848 members may choose. The first is the default.',
    { choices: ['uniform', 'range'] },
  ),
  'group.consumer.migration.policy': oneOf(
    ['bidirectional', 'upgrade', 'downgrade', 'disabled'],
    'Which way a group with members may change between the classic protocol and KIP-848.',
  ),
  'group.consumer.min.session.timeout.ms': int(45_000, "The floor of a group's own session.", INERT),
  'group.consumer.max.session.timeout.ms': int(60_000, "The ceiling of a group's own session.", INERT),
  'group.consumer.min.heartbeat.interval.ms': int(5000, "The floor of a group's own interval.", INERT),
  'group.consumer.max.heartbeat.interval.ms': int(15_000, "The ceiling of a group's own interval.", INERT),

  'offsets.topic.num.partitions': int(50, 'The partitions of __consumer_offsets.', POSITIVE),
  'offsets.topic.segment.bytes': int(104_857_600, 'segment.bytes for __consumer_offsets.', { min: 64 }),
  'offsets.commit.timeout.ms': int(5000, 'How long a commit waits to be replicated.', POSITIVE),
  'offsets.retention.minutes': int(10_080, 'How long offsets outlive the use of them.', POSITIVE),
  'offsets.retention.check.interval.ms': long(600_000, 'How often old offsets are removed.', POSITIVE),
  'offset.metadata.max.bytes': int(4096, 'The longest text that a commit may carry.'),

  'transaction.state.log.num.partitions': int(50, 'The partitions of __transaction_state.', POSITIVE),
  'transaction.state.log.segment.bytes': int(104_857_600, 'segment.bytes for __transaction_state.', {
    min: 64,
  }),
  'transaction.max.timeout.ms': int(900_000, 'The longest timeout that a producer may ask for.', POSITIVE),
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': int(
    10_000,
    'How often transactions past their timeout are aborted.',
    POSITIVE,
  ),
  'transactional.id.expiration.ms': int(604_800_000, 'How long an idle transactional id is kept.', POSITIVE),
  'transaction.remove.expired.transaction.cleanup.interval.ms': int(
    3_600_000,
    'How often idle transactional ids are removed.',
    POSITIVE,
  ),
  'transaction.partition.verification.enable': flag(
    true,
    'Refuses a transactional write to a partition that is not in the transaction (KIP-890).',
    { dynamic: true },
  ),
};
