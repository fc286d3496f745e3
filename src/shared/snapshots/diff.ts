import { partitionName } from '../topic-partition.ts';
import type { Summary } from './summary.ts';

export type Aspect =
  | 'broker'
  | 'broker-setting'
  | 'topic'
  | 'topic-setting'
  | 'partitions'
  | 'leader'
  | 'replicas'
  | 'isr'
  | 'high-watermark'
  | 'log-end'
  | 'committed';

/** One fact that two snapshots disagree on. Null is where one does not have it. */
export interface Difference {
  aspect: Aspect;
  /** A broker's id, a topic, a partition or a group. */
  subject: string;
  /** Within the subject: a setting, a replica's broker, or a group's partition. */
  detail: string;
  before: string | null;
  after: string | null;
}

type Fact = readonly [aspect: Aspect, subject: string, detail: string | number, value: unknown];

/** A topic that only one of them has is one difference, not many. */
export function diffSummaries(before: Summary, after: Summary): Difference[] {
  const earlier = new Set(before.topics.map(({ name }) => name));
  const shared = earlier.intersection(new Set(after.topics.map(({ name }) => name)));
  const rows = new Map<string, Difference>();
  for (const [side, summary] of [
    ['before', before],
    ['after', after],
  ] as const) {
    for (const [aspect, subject, detail, value] of factsOf(summary, shared)) {
      const key = JSON.stringify([aspect, subject, detail]);
      const row = rows.get(key) ?? { aspect, subject, detail: String(detail), before: null, after: null };
      rows.set(key, { ...row, [side]: String(value) });
    }
  }
  return [...rows.values()].filter((row) => row.before !== row.after);
}

function* factsOf(summary: Summary, shared: ReadonlySet<string>): Iterable<Fact> {
  for (const { id, rack, state } of summary.brokers) yield ['broker', String(id), rack, state];
  for (const [name, value] of Object.entries(summary.settings)) yield ['broker-setting', '', name, value];
  for (const { name: topic, id, internal, settings, partitions } of summary.topics) {
    if (internal) continue;
    yield ['topic', topic, '', id];
    if (!shared.has(topic)) continue;
    yield ['partitions', topic, '', partitions.length];
    for (const [name, value] of Object.entries(settings)) yield ['topic-setting', topic, name, value];
    for (const [index, { leader, replicas, isr, highWatermark, logEnds }] of partitions.entries()) {
      const partition = partitionName({ topic, partition: index });
      yield ['leader', partition, '', leader];
      yield ['replicas', partition, '', replicas];
      yield ['isr', partition, '', isr.toSorted((a, b) => a - b)];
      yield ['high-watermark', partition, '', highWatermark];
      for (const { brokerId, offset } of logEnds) yield ['log-end', partition, brokerId, offset];
    }
  }
  for (const { groupId, offsets } of summary.groups)
    for (const each of offsets) yield ['committed', groupId, partitionName(each), each.offset];
}
