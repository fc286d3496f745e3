import { UserError } from '../../../shared/user-error.ts';
import type { Admin } from '../../client/admin/admin.ts';
import type { OffsetSpec } from '../../client/network/list-offsets.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';

/** Each argument is a topic, or some of its partitions, as in `orders:0,1`. */
export function* namedPartitions(admin: Admin, topics: readonly string[]): Task<TopicPartition[]> {
  const named: TopicPartition[] = [];
  for (const argument of topics) {
    const [, topic = '', numbers] = /^([^:]*)(?::(.*))?$/s.exec(argument) ?? [];
    const existing = (yield* admin.describeTopics([topic])).flatMap(({ partitions }) =>
      partitions.map(({ partition }) => String(partition)),
    );
    for (const number of numbers?.split(',').map((text) => text.trim()) ?? existing) {
      if (!existing.includes(number)) throw new UserError(`The topic ${topic} has no partition "${number}".`);
      named.push({ topic, partition: Number(number) });
    }
  }
  return named;
}

/** Those that exist and have a leader, and so can be asked for their offsets. */
export function* withLeaders<T extends TopicPartition>(admin: Admin, partitions: readonly T[]): Task<T[]> {
  const wanted = new Set(partitions.map(({ topic }) => topic));
  const names = (yield* admin.listTopics()).map(({ name }) => name).filter((name) => wanted.has(name));
  const led = new Set(
    (yield* admin.describeTopics(names)).flatMap(({ name: topic, partitions }) =>
      partitions
        .filter(({ leader }) => leader >= 0)
        .map(({ partition }) => partitionName({ topic, partition })),
    ),
  );
  return partitions.filter((partition) => led.has(partitionName(partition)));
}

export function byName<T extends TopicPartition>(entries: readonly T[]): Map<string, T> {
  return new Map(entries.map((entry) => [partitionName(entry), entry]));
}

/** Undefined where the log has no such offset. */
export function* offsetsAt(
  admin: Admin,
  partitions: readonly TopicPartition[],
  spec: OffsetSpec,
): Task<(partition: TopicPartition) => number | undefined> {
  const found = byName((yield* admin.listOffsets(partitions, spec)).filter(({ offset }) => offset >= 0));
  return (partition) => found.get(partitionName(partition))?.offset;
}
