import { double, flag, int, list, long, LONG_MAX, MIB, oneOf, type ValuesOf } from './setting.ts';

const DAY_MS = 86_400_000;
const NEEDS_TIERED_STORAGE = 'For tiered storage, which is not modelled.';

const THROTTLED_REPLICAS = {
  inert: true,
  format: {
    pattern: /^(\*|(\d+:\d+(,|$))*)$/,
    words:
      "the literal '*' or a list of replicas in the following format: [partitionId]:[brokerId],[partitionId]:[brokerId],...",
  },
};

export const TOPIC_SETTINGS = {
  'min.insync.replicas': int(1, 'The smallest ISR that takes acks=all writes and moves the high watermark.', {
    min: 1,
    brokerName: 'min.insync.replicas',
  }),
  'unclean.leader.election.enable': flag(
    false,
    'Lets a replica that is out of sync lead, at the cost of records.',
    { brokerName: 'unclean.leader.election.enable' },
  ),

  'cleanup.policy': list(['delete'], 'Whether old segments are deleted, compacted by key, or both.', {
    choices: ['compact', 'delete'],
    brokerName: 'log.cleanup.policy',
  }),
  'retention.ms': long(7 * DAY_MS, 'How long a segment is kept after its newest record; -1 is for ever.', {
    min: -1,
    brokerName: 'log.retention.ms',
    unsetByDefault: true,
  }),
  'retention.bytes': long(-1, 'The size that each partition is trimmed towards; -1 is no limit.', {
    min: -LONG_MAX,
    brokerName: 'log.retention.bytes',
  }),
  'file.delete.delay.ms': long(60_000, 'How long deleted files stay on the disk.', {
    brokerName: 'log.segment.delete.delay.ms',
  }),

  'delete.retention.ms': long(DAY_MS, 'How long a tombstone outlives its first cleaning.', {
    brokerName: 'log.cleaner.delete.retention.ms',
  }),
  'min.cleanable.dirty.ratio': double(0.5, 'The share of uncleaned bytes at which compaction starts.', {
    brokerName: 'log.cleaner.min.cleanable.ratio',
  }),
  'min.compaction.lag.ms': long(0, 'Records younger than this are not compacted.', {
    brokerName: 'log.cleaner.min.compaction.lag.ms',
  }),
  'max.compaction.lag.ms': long(
    LONG_MAX,
    'Records older than this are compacted, however clean the log is.',
    { min: 1, brokerName: 'log.cleaner.max.compaction.lag.ms' },
  ),

  'segment.bytes': int(1024 * MIB, 'The size at which a new segment starts.', {
    min: 64,
    kafkaMin: MIB,
    brokerName: 'log.segment.bytes',
  }),
  'segment.ms': long(7 * DAY_MS, 'The span of timestamps at which a new segment starts.', {
    min: 1,
    brokerName: 'log.roll.ms',
    unsetByDefault: true,
  }),
  'segment.jitter.ms': long(0, 'Up to this much is taken off segment.ms at random.', {
    brokerName: 'log.roll.jitter.ms',
    unsetByDefault: true,
  }),
  'segment.index.bytes': int(10 * MIB, 'The index size at which a new segment starts.', {
    min: 4,
    brokerName: 'log.index.size.max.bytes',
  }),
  'index.interval.bytes': int(4096, 'The bytes of log between two index entries.', {
    brokerName: 'log.index.interval.bytes',
  }),
  preallocate: flag(false, 'Creates segment files at their full size.', {
    inert: true,
    brokerName: 'log.preallocate',
  }),

  'flush.messages': long(LONG_MAX, 'Syncs the log to the disk after this many records.', {
    min: 1,
    brokerName: 'log.flush.interval.messages',
  }),
  'flush.ms': long(LONG_MAX, 'Syncs the log to the disk once this long has passed since the last sync.', {
    brokerName: 'log.flush.interval.ms',
    unsetByDefault: true,
  }),

  'max.message.bytes': int(MIB + 12, 'The largest batch that a producer may send, as compressed.', {
    brokerName: 'message.max.bytes',
  }),
  'compression.type': oneOf(
    ['uncompressed', 'zstd', 'lz4', 'snappy', 'gzip', 'producer'],
    'The codec that batches are stored with.',
    { default: 'producer', brokerName: 'compression.type' },
  ),
  'compression.gzip.level': int(-1, 'The gzip level.', {
    min: -1,
    max: 9,
    inert: true,
    brokerName: 'compression.gzip.level',
  }),
  'compression.lz4.level': int(9, 'The lz4 level.', {
    min: 1,
    max: 17,
    inert: true,
    brokerName: 'compression.lz4.level',
  }),
  'compression.zstd.level': int(3, 'The zstd level.', {
    min: -131_072,
    max: 22,
    inert: true,
    brokerName: 'compression.zstd.level',
  }),

  'message.timestamp.type': oneOf(
    ['CreateTime', 'LogAppendTime'],
    "Whether a record keeps its producer's timestamp or takes the broker's.",
    { brokerName: 'log.message.timestamp.type' },
  ),
  'message.timestamp.before.max.ms': long(
    LONG_MAX,
    "How far a timestamp may lie behind the broker's clock.",
    { brokerName: 'log.message.timestamp.before.max.ms' },
  ),
  'message.timestamp.after.max.ms': long(
    3_600_000,
    "How far a timestamp may lie ahead of the broker's clock.",
    { brokerName: 'log.message.timestamp.after.max.ms' },
  ),

  'leader.replication.throttled.replicas': list(
    [],
    'Replicas whose leader throttles them in a reassignment.',
    THROTTLED_REPLICAS,
  ),
  'follower.replication.throttled.replicas': list(
    [],
    'Replicas that throttle themselves in a reassignment.',
    THROTTLED_REPLICAS,
  ),
  'remote.storage.enable': flag(false, NEEDS_TIERED_STORAGE, { inert: true }),
  'remote.log.copy.disable': flag(false, NEEDS_TIERED_STORAGE, { inert: true }),
  'remote.log.delete.on.disable': flag(false, NEEDS_TIERED_STORAGE, { inert: true }),
  'local.retention.ms': long(-2, NEEDS_TIERED_STORAGE, {
    min: -2,
    inert: true,
    brokerName: 'log.local.retention.ms',
  }),
  'local.retention.bytes': long(-2, NEEDS_TIERED_STORAGE, {
    min: -2,
    inert: true,
    brokerName: 'log.local.retention.bytes',
  }),
  'remote.copy.lag.ms': long(0, NEEDS_TIERED_STORAGE, {
    min: -1,
    inert: true,
    brokerName: 'log.remote.copy.lag.ms',
  }),
  'remote.copy.lag.bytes': long(-1, NEEDS_TIERED_STORAGE, {
    min: -1,
    inert: true,
    brokerName: 'log.remote.copy.lag.bytes',
  }),
  'errors.deadletterqueue.group.enable': flag(false, 'For share groups, which are not modelled.', {
    inert: true,
  }),
  'max.decompressed.message.bytes': int(
    2_147_483_639,
    'The largest record once inflated. A fixed limit on each batch applies instead.',
    { min: 1, inert: true, brokerName: 'max.decompressed.message.bytes' },
  ),
};

export type TopicSettings = ValuesOf<typeof TOPIC_SETTINGS>;
