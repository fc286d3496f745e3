import { ADMIN_SETTINGS } from './client.ts';
import { InvalidSettingError, resolveSettings } from './parse.ts';
import { flag, int, list, MIB, oneOf, text, type Overrides, type ValuesOf } from './setting.ts';

/** Each assignor by its name on the wire, with the Java class that users may name instead. */
const ASSIGNOR_CLASSES = {
  range: 'org.apache.kafka.clients.consumer.RangeAssignor',
  roundrobin: 'org.apache.kafka.clients.consumer.RoundRobinAssignor',
  sticky: 'org.apache.kafka.clients.consumer.StickyAssignor',
  'cooperative-sticky': 'org.apache.kafka.clients.consumer.CooperativeStickyAssignor',
};

export type AssignorName = keyof typeof ASSIGNOR_CLASSES;

export const CONSUMER_SETTINGS = {
  'group.id': text('', 'The group that shares out the partitions and keeps the committed offsets.'),
  'auto.offset.reset': text(
    'latest',
    'Where to start with no committed offset, or one out of range: earliest, latest, none or by_duration:PT1H.',
  ),
  'enable.auto.commit': flag(true, 'Commits the position of what poll has handed over, processed or not.'),
  'auto.commit.interval.ms': int(5_000, 'The time between two automatic commits.'),
  'lab.auto.commit.style': oneOf(
    ['java', 'librdkafka'],
    'Java commits inside the next poll. librdkafka commits on a timer, even in the middle of the work.',
    { labOnly: true },
  ),
  'isolation.level': oneOf(
    ['read_uncommitted', 'read_committed'],
    'Whether records of open and aborted transactions are delivered.',
  ),

  'max.poll.records': int(500, 'The most records that one poll returns.', { min: 1 }),
  'max.poll.interval.ms': int(300_000, 'A member that does not poll for this long leaves its group.', {
    min: 1,
  }),
  'session.timeout.ms': int(45_000, 'A member that sends no heartbeat for this long is taken for dead.'),
  'heartbeat.interval.ms': int(3_000, 'The time between two heartbeats.'),
  'group.instance.id': text('', 'Makes the member static: it can restart without a rebalance.'),
  'group.protocol': oneOf(['classic', 'consumer'], 'With consumer (KIP-848), the broker assigns partitions.'),
  'partition.assignment.strategy': list(
    ['range', 'cooperative-sticky'],
    'The assignors of a classic group, best first. Rebalances are cooperative only if all of them are.',
    { choices: Object.keys(ASSIGNOR_CLASSES) },
  ),
  'group.remote.assignor': text('', "The broker's assignor under the consumer protocol: uniform or range."),

  'client.rack': text('', 'Lets the leader send this consumer to a replica in its own rack.'),
  'fetch.min.bytes': int(1, 'The broker holds a fetch until it has this much.'),
  'fetch.max.wait.ms': int(500, 'The broker holds a fetch for no longer than this.'),
  'fetch.max.bytes': int(50 * MIB, 'The most that one fetch returns, unless its first batch is larger.'),
  'max.partition.fetch.bytes': int(MIB, 'The most that one fetch returns of one partition.'),
  'check.crcs': flag(true, 'Verifies the checksum of each batch.'),
  'allow.auto.create.topics': flag(true, 'Lets the broker create a topic that is subscribed to.'),
  'exclude.internal.topics': flag(true, "Keeps Kafka's own topics out of a pattern subscription."),

  ...ADMIN_SETTINGS,
};

export type ConsumerSettings = ValuesOf<typeof CONSUMER_SETTINGS>;

/** Where a consumer starts when it has no usable offset. A number is an age in milliseconds. */
export type OffsetReset = 'earliest' | 'latest' | 'none' | number;

const BY_DURATION = 'by_duration:';
const DURATION = /^P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/i;

/** Reads ISO 8601's days, hours, minutes and seconds, as in `P1DT12H`. */
export function parseDurationMs(given: string): number | undefined {
  const match = DURATION.exec(given);
  if (!match) return undefined;
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = match;
  return Math.round((((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds) * 1000);
}

export function parseOffsetReset(given: string): OffsetReset {
  if (given === 'earliest' || given === 'latest' || given === 'none') return given;
  const ageMs = given.startsWith(BY_DURATION) ? parseDurationMs(given.slice(BY_DURATION.length)) : undefined;
  if (ageMs !== undefined) return ageMs;
  throw new InvalidSettingError(
    `Invalid value ${given} for configuration auto.offset.reset: it must be earliest, latest, none or by_duration:PnDTnHnMn.nS`,
  );
}

/** The broker decides these under the consumer protocol, and Java refuses them there. */
export const CLASSIC_ONLY = ['partition.assignment.strategy', 'session.timeout.ms', 'heartbeat.interval.ms'];

/** Applies the rules that span settings. */
export function resolveConsumerSettings(overrides: Overrides): ConsumerSettings {
  const settings = resolveSettings('consumer', CONSUMER_SETTINGS, withAssignorNames(overrides));
  parseOffsetReset(settings['auto.offset.reset']);

  const protocol = settings['group.protocol'];
  const foreign = (protocol === 'classic' ? ['group.remote.assignor'] : CLASSIC_ONLY).filter(
    (name) => overrides[name],
  );
  if (foreign.length > 0)
    throw new InvalidSettingError(`${foreign.join(', ')} cannot be set when group.protocol=${protocol}.`);
  if (settings['partition.assignment.strategy'].length === 0)
    throw new InvalidSettingError('partition.assignment.strategy must name at least one assignor.');

  if (settings['group.id'] === '') {
    if (settings['enable.auto.commit'] && 'enable.auto.commit' in overrides)
      throw new InvalidSettingError('enable.auto.commit cannot be true without a group.id.');
    return { ...settings, 'enable.auto.commit': false };
  }
  if (settings['heartbeat.interval.ms'] >= settings['session.timeout.ms'])
    throw new InvalidSettingError('heartbeat.interval.ms must be lower than session.timeout.ms.');
  return settings;
}

function withAssignorNames(overrides: Overrides): Overrides {
  const given = overrides['partition.assignment.strategy'];
  if (given === undefined) return overrides;
  const names = Object.entries(ASSIGNOR_CLASSES).reduce(
    (text, [name, java]) => text.replace(java, name),
    given,
  );
  return { ...overrides, 'partition.assignment.strategy': names };
}
