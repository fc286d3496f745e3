import type { Overrides } from '../../../shared/settings/setting.ts';
import type { ResponseOf } from '../../protocol/api.ts';
import { CreatePartitions } from '../../protocol/messages/create-partitions.ts';
import { CreateTopics } from '../../protocol/messages/create-topics.ts';
import { DeleteTopics } from '../../protocol/messages/delete-topics.ts';
import { DescribeTopicPartitions } from '../../protocol/messages/describe-topic-partitions.ts';
import type { Task } from '../../runtime/task.ts';
import { check, ClientError, hasCode } from '../errors.ts';
import { compareText } from '../../../shared/topic-partition.ts';
import type { Calls } from './calls.ts';

/** What is left out takes the broker's default. */
export interface NewTopic {
  readonly name: string;
  readonly partitionCount?: number;
  readonly replicationFactor?: number;
  /** The brokers of each partition, in place of the two counts. */
  readonly assignment?: readonly (readonly number[])[];
  readonly configs?: Overrides;
}

export interface TopicListing {
  readonly name: string;
  readonly topicId: string;
  readonly isInternal: boolean;
}

export interface PartitionDescription {
  readonly partition: number;
  /** -1 if there is none. */
  readonly leader: number;
  readonly leaderEpoch: number;
  readonly replicas: readonly number[];
  readonly isr: readonly number[];
  /** Null from a broker that predates eligible leader replicas (KIP-966). */
  readonly elr: readonly number[] | null;
  readonly lastKnownElr: readonly number[] | null;
}

export interface TopicDescription extends TopicListing {
  readonly partitions: readonly PartitionDescription[];
}

type Page = ResponseOf<typeof DescribeTopicPartitions>;
type PartitionEntry = Page['topics'][number]['partitions'][number];
type ElrFields = 'eligibleLeaderReplicas' | 'lastKnownElr';

interface TopicEntry extends Omit<TopicListing, 'name'> {
  readonly name: string | null;
  readonly errorCode: number;
  readonly partitions: readonly (Omit<PartitionEntry, ElrFields> &
    Partial<Pick<PartitionEntry, ElrFields>>)[];
}

export function createTopics(calls: Calls, topics: readonly NewTopic[]): Task {
  const request = {
    timeoutMs: calls.timeoutMs,
    topics: topics.map(
      ({ name, partitionCount = -1, replicationFactor = -1, assignment = [], configs = {} }) => ({
        name,
        numPartitions: partitionCount,
        replicationFactor,
        assignments: assignment.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds })),
        configs: Object.entries(configs).map(([name, value]) => ({ name, value })),
      }),
    ),
  };
  return calls.toBroker(CreateTopics, request, (response) =>
    response.topics.forEach((topic) => check(topic, `Creating the topic ${topic.name}`)),
  );
}

export function deleteTopics(calls: Calls, names: readonly string[]): Task {
  const request = { topics: names.map((name) => ({ name })), timeoutMs: calls.timeoutMs };
  return calls.toBroker(DeleteTopics, request, ({ responses }) =>
    responses.forEach((topic) => check(topic, `Deleting the topic ${topic.name}`)),
  );
}

export function createPartitions(
  calls: Calls,
  name: string,
  count: number,
  assignment: NewTopic['assignment'],
): Task {
  const topics = [{ name, count, assignments: assignment?.map((brokerIds) => ({ brokerIds })) ?? null }];
  return calls.toBroker(
    CreatePartitions,
    { topics, timeoutMs: calls.timeoutMs, validateOnly: false },
    ({ results }) => results.forEach((topic) => check(topic, `Adding partitions to ${name}`)),
  );
}

export function* listTopics(calls: Calls): Task<TopicListing[]> {
  const { topics } = yield* calls.retrying('Listing the topics', () => calls.metadata(null));
  return topics
    .map(({ name, topicId, isInternal }) => ({ name: name ?? '', topicId, isInternal }))
    .sort((a, b) => compareText(a.name, b.name));
}

/** In the order of the names. */
export function* describeTopics(calls: Calls, names: readonly string[]): Task<TopicDescription[]> {
  const entries = Map.groupBy(names.length > 0 ? yield* topicEntries(calls, names) : [], ({ name }) => name);
  return names.map((name) => {
    const pages = entries.get(name) ?? [];
    const [first] = pages;
    if (!first || first.partitions.length === 0)
      throw new ClientError('UNKNOWN_TOPIC_OR_PARTITION', `Topic '${name}' does not exist.`);
    check(first, `Describing the topic ${name}`);
    const partitions = pages
      .flatMap(({ partitions }) => partitions)
      .map((entry) => ({
        partition: entry.partitionIndex,
        leader: entry.leaderId,
        leaderEpoch: entry.leaderEpoch,
        replicas: entry.replicaNodes,
        isr: entry.isrNodes,
        elr: entry.eligibleLeaderReplicas ?? null,
        lastKnownElr: entry.lastKnownElr ?? null,
      }));
    return {
      name,
      topicId: first.topicId,
      isInternal: first.isInternal,
      partitions: partitions.sort((a, b) => a.partition - b.partition),
    };
  });
}

/** A large topic comes in several entries, one for each page. */
function* topicEntries(calls: Calls, names: readonly string[]): Task<readonly TopicEntry[]> {
  const entries: TopicEntry[] = [];
  let cursor: Page['nextCursor'] = null;
  try {
    do {
      const from: string = cursor?.topicName ?? '';
      const topics = [...new Set(names)].filter((name) => name >= from).map((name) => ({ name }));
      const page: Page = yield* calls.toBroker(
        DescribeTopicPartitions,
        { topics, cursor },
        (response) => response,
      );
      entries.push(...page.topics);
      cursor = page.nextCursor;
    } while (cursor);
    return entries;
  } catch (error) {
    if (!hasCode(error, 'UNSUPPORTED_VERSION')) throw error;
    return (yield* calls.retrying('Describing the topics', () => calls.metadata(names))).topics;
  }
}
