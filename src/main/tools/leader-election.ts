import type { Command } from 'commander';
import { UserError } from '../../shared/user-error.ts';
import type { ElectionResult, ElectionType } from '../client/admin/partitions.ts';
import { comparePartitions, partitionName } from '../../shared/topic-partition.ts';
import type { Task } from '../runtime/task.ts';
import { wholeNumber } from './support/arguments.ts';
import { connectAdmin, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { atMostOne, exactlyOne, required, type Terminal } from './support/tool.ts';

interface ElectionOptions extends ConnectionOptions {
  electionType?: string;
  topic?: string;
  partition?: number;
  allTopicPartitions?: true;
}

const TYPES: readonly ElectionType[] = ['preferred', 'unclean'];

export function define(command: Command): void {
  declareConnection(command)
    .option('--election-type <type>', 'preferred or unclean (required)')
    .option('--topic <name>', 'the topic of the partition')
    .option('--partition <number>', 'the partition to elect a leader for', wholeNumber)
    .option('--all-topic-partitions', 'every partition that needs an election');
}

export function* run(options: ElectionOptions, terminal: Terminal): Task {
  const given = required(options.electionType, '--election-type');
  const type = TYPES.find((known) => known === given.toLowerCase());
  if (!type) throw new UserError(`"${given}" is not one of ${TYPES.join(', ')}.`);
  exactlyOne(options, ['topic', 'allTopicPartitions']);
  atMostOne(options, ['partition', 'allTopicPartitions']);
  const { topic } = options;
  const partitions =
    topic === undefined ? undefined : [{ topic, partition: required(options.partition, '--partition') }];

  const results = yield* (yield* connectAdmin(options, terminal)).electLeaders(type, partitions);
  const { elected, needless, failed } = Object.groupBy(results.sort(comparePartitions), ({ error }) =>
    !error ? 'elected' : error.code === 'ELECTION_NOT_NEEDED' ? 'needless' : 'failed',
  );
  const names = (some: ElectionResult[]): string => some.map(partitionName).join(', ');
  if (elected)
    terminal.print(
      `Successfully completed leader election (${type.toUpperCase()}) for partitions ${names(elected)}`,
    );
  if (needless) terminal.print(`Valid replica already elected for partitions ${names(needless)}`);
  for (const { error } of failed ?? []) terminal.warn(error?.message ?? '');
  if (failed) throw new UserError(`${failed.length} replica(s) could not be elected`);
}
