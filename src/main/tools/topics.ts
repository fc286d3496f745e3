import type { Command } from 'commander';
import { UserError } from '../../shared/user-error.ts';
import type { Admin } from '../client/admin/admin.ts';
import { hasCode } from '../client/errors.ts';
import type { Task } from '../runtime/task.ts';
import { wholeNumber } from './support/arguments.ts';
import { connectAdmin, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { parsePairs } from './support/properties.ts';
import { atMostOne, checkFlags, exactlyOne, repeated, required, type Terminal } from './support/tool.ts';
import { describeTopics, type DescribeOptions } from './topics-describe.ts';

export interface TopicsOptions extends ConnectionOptions, DescribeOptions {
  list?: true;
  create?: true;
  describe?: true;
  alter?: true;
  delete?: true;
  topic?: string;
  topicId?: string;
  partitions?: number;
  replicationFactor?: number;
  replicaAssignment?: string;
  config?: string[];
  ifExists?: true;
  ifNotExists?: true;
  excludeInternal?: true;
}

const COLLISION_WARNING =
  "WARNING: Due to limitations in metric names, topics with a period ('.') or underscore ('_') could collide. " +
  'To avoid issues it is best to use either, but not both.';

export function define(command: Command): void {
  declareConnection(command)
    .option('--list', 'list the topics')
    .option('--create', 'create a topic')
    .option('--describe', 'show the partitions, leaders and settings')
    .option('--alter', 'add partitions')
    .option('--delete', 'delete topics')
    .option('--topic <name>', 'the topic; a regular expression, except with --create')
    .option('--topic-id <id>', 'the topic to describe, by its id')
    .option('--partitions <count>', 'the number of partitions', wholeNumber)
    .option('--replication-factor <count>', 'the replicas of each partition', wholeNumber)
    .option('--replica-assignment <list>', 'the brokers of each partition, as in 0:1,1:2')
    .option('--config <name=value>', 'a setting of the new topic', repeated)
    .option('--if-exists', 'do nothing if there is no such topic')
    .option('--if-not-exists', 'do nothing if the topic exists')
    .option('--exclude-internal', "leave out Kafka's own topics")
    .option('--topics-with-overrides', 'describe only topics with a setting that is not the default')
    .option('--under-replicated-partitions', 'describe only partitions with a replica out of sync')
    .option('--under-min-isr-partitions', 'describe only partitions below min.insync.replicas')
    .option('--at-min-isr-partitions', 'describe only partitions at min.insync.replicas')
    .option('--unavailable-partitions', 'describe only partitions with no leader');
}

export function* run(options: TopicsOptions, terminal: Terminal): Task {
  const action = exactlyOne(options, ['list', 'create', 'describe', 'alter', 'delete']);
  checkTopicFlags(options, action);
  const admin = yield* connectAdmin(options, terminal);
  if (action === 'create') return yield* create(admin, options, terminal);

  const names = yield* select(admin, options, terminal);
  const wanted = options.topicId ?? options.topic;
  if (action === 'list') return terminal.print(names.join('\n'));
  if (names.length === 0 && wanted !== undefined && !options.ifExists)
    throw new UserError(`Topic '${wanted}' does not exist as expected`);
  if (action === 'describe') yield* describeTopics(admin, names, options, terminal);
  else if (action === 'alter') yield* grow(admin, names, options);
  else if (names.length > 0) yield* admin.deleteTopics(names);
}

function checkTopicFlags(options: TopicsOptions, action: string): void {
  if (options.config && action === 'alter')
    throw new UserError(
      "--config cannot be used with --alter. Change a topic's settings with: configs --alter --topic NAME --add-config",
    );
  const describe = ['describe'];
  checkFlags(options, action, {
    topicId: describe,
    partitions: ['create', 'alter'],
    replicationFactor: ['create'],
    replicaAssignment: ['create', 'alter'],
    config: ['create'],
    ifExists: ['describe', 'alter', 'delete'],
    ifNotExists: ['create'],
    topicsWithOverrides: describe,
    underReplicatedPartitions: describe,
    underMinIsrPartitions: describe,
    atMinIsrPartitions: describe,
    unavailablePartitions: describe,
  });
  if (action !== 'list' && action !== 'describe') required(options.topic, '--topic');
  if (action === 'alter') required(options.partitions, '--partitions');
  if (action !== 'create') return;
  atMostOne(options, ['replicaAssignment', 'partitions']);
  atMostOne(options, ['replicaAssignment', 'replicationFactor']);
}

function* select(
  admin: Admin,
  { topic = '.*', topicId, excludeInternal, ...action }: TopicsOptions,
  terminal: Terminal,
): Task<string[]> {
  const topics = (yield* admin.listTopics()).filter(({ isInternal }) => !(isInternal && excludeInternal));
  if (topicId !== undefined)
    return topics.filter((listing) => listing.topicId === topicId).map(({ name }) => name);
  // Kafka would read the dot of `a.b` as a wildcard, and delete `a-b` along with it.
  if ((action.delete || action.alter) && topics.some(({ name }) => name === topic)) return [topic];
  const matches = terminal.matcher(topic.replaceAll(',', '|').replace(/\s|^["']+|["']+$/g, ''));
  return topics.map(({ name }) => name).filter(matches);
}

function* create(admin: Admin, options: TopicsOptions, terminal: Terminal): Task {
  const { topic: name = '', partitions: partitionCount, replicationFactor } = options;
  const assignment = parseAssignment(options.replicaAssignment);
  const configs = parsePairs(options.config);
  if (/[._]/.test(name)) terminal.print(COLLISION_WARNING);
  try {
    yield* admin.createTopics([{ name, partitionCount, replicationFactor, assignment, configs }]);
    terminal.print(`Created topic ${name}.`);
  } catch (error) {
    if (!(options.ifNotExists && hasCode(error, 'TOPIC_ALREADY_EXISTS'))) throw error;
  }
}

/** The assignment lists every partition, and only its new ones count. */
function* grow(admin: Admin, names: readonly string[], options: TopicsOptions): Task {
  const assignment = parseAssignment(options.replicaAssignment);
  for (const { name, partitions } of yield* admin.describeTopics(names))
    yield* admin.createPartitions(name, options.partitions ?? 0, assignment?.slice(partitions.length));
}

function parseAssignment(text: string | undefined): number[][] | undefined {
  return text?.split(',').map((replicas) =>
    replicas.split(':').map((id) => {
      if (/^\d{1,9}$/.test(id.trim())) return Number(id);
      throw new UserError(`"${id}" in --replica-assignment is not a broker id. Write it as in 0:1,1:2.`);
    }),
  );
}
