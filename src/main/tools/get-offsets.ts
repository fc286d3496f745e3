import type { Command } from 'commander';
import { UserError } from '../../shared/user-error.ts';
import type { OffsetSpec } from '../client/network/list-offsets.ts';
import {
  comparePartitions,
  partitionName,
  without,
  type TopicPartition,
} from '../../shared/topic-partition.ts';
import type { Task } from '../runtime/task.ts';
import { connectAdmin, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { offsetsAt, withLeaders } from './support/partitions.ts';
import { atMostOne, type Terminal } from './support/tool.ts';

interface OffsetsOptions extends ConnectionOptions {
  topic?: string;
  partitions?: string;
  topicPartitions?: string;
  time?: string;
  excludeInternalTopics?: true;
}

type Filter = (partition: TopicPartition) => boolean;

export function define(command: Command): void {
  declareConnection(command)
    .option('--topic <regex>', 'the topics; all by default')
    .option('--partitions <list>', 'their partitions, as in 0,2')
    .option('--topic-partitions <list>', 'topics with partitions or ranges, as in orders:0-2,audit:1')
    .option('--time <time>', 'latest (-1), earliest (-2), or a timestamp in milliseconds')
    .option('--exclude-internal-topics', "leave out Kafka's own topics");
}

export function* run(options: OffsetsOptions, terminal: Terminal): Task {
  const spec = specOf(options.time ?? 'latest');
  const isWanted = filterOf(options, terminal);
  const admin = yield* connectAdmin(options, terminal);
  const names = (yield* admin.listTopics())
    .filter(({ isInternal }) => !(isInternal && options.excludeInternalTopics))
    .map(({ name }) => name);
  const wanted = (yield* admin.describeTopics(names))
    .flatMap(({ name: topic, partitions }) => partitions.map(({ partition }) => ({ topic, partition })))
    .filter(isWanted)
    .sort(comparePartitions);
  if (wanted.length === 0)
    throw new UserError('Could not match any topic-partitions with the specified filters');

  const led = yield* withLeaders(admin, wanted);
  for (const partition of without(wanted, led))
    terminal.warn(`Skip getting offsets for topic-partition ${partitionName(partition)}: it has no leader.`);
  const offsetOf = yield* offsetsAt(admin, led, spec);
  for (const partition of led) {
    const offset = offsetOf(partition);
    if (offset !== undefined) terminal.print(`${partition.topic}:${partition.partition}:${offset}`);
  }
}

function specOf(time: string): OffsetSpec {
  if (time === 'latest' || time === '-1') return 'latest';
  if (time === 'earliest' || time === '-2') return 'earliest';
  if (/^\d{1,15}$/.test(time)) return Number(time);
  throw new UserError(`"${time}" is not a time. Give latest, earliest or a timestamp in milliseconds.`);
}

function filterOf(options: OffsetsOptions, terminal: Terminal): Filter {
  atMostOne(options, ['topicPartitions', 'topic']);
  atMostOne(options, ['topicPartitions', 'partitions']);
  const { topic, partitions = '', topicPartitions } = options;
  const rules = topicPartitions?.split(',') ?? partitions.split(',').map((number) => `:${number}`);
  const filters = rules.map((rule): Filter => {
    // A range leaves out its upper end.
    const [, pattern, from, dash, to] = /^([^:]*)(?:: *(\d*)(-?)(\d*))?$/.exec(rule) ?? [];
    if (pattern === undefined) throw new UserError(`"${rule}" is not a topic with a partition or a range.`);
    const matches = terminal.matcher(pattern || topic || '.*');
    const start = Number(from ?? 0);
    const end = to ? Number(to) : from && !dash ? start + 1 : Infinity;
    return ({ topic, partition }) => partition >= start && partition < end && matches(topic);
  });
  return (partition) => filters.some((filter) => filter(partition));
}
