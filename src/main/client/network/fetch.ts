import type { ResponseOf } from '../../protocol/api.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import { hasValidCrc, MAGIC, Position, splitBatches } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { check, ClientError } from '../errors.ts';
import { answersOf } from './answers.ts';
import type { BrokerLink } from './broker-link.ts';
import { ISOLATION_LEVELS, type IsolationLevel } from './list-offsets.ts';
import { byTopic, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';

export const PARTITION_FETCH_BYTES = 2 * 2 ** 20;
const FETCH_BYTES = 8 * 2 ** 20;

export type FetchAnswer = ResponseOf<typeof Fetch>['responses'][number]['partitions'][number];

export interface FetchQuery extends TopicPartition {
  readonly topicId: string;
  readonly fetchOffset: number;
  readonly currentLeaderEpoch?: number;
  readonly lastFetchedEpoch?: number;
}

interface FetchOptions {
  readonly maxWaitMs?: number;
  readonly isolation?: IsolationLevel;
  readonly partitionMaxBytes?: number;
}

/** One request with no fetch session, for a reader that is no consumer. */
export function* fetchFrom(
  link: BrokerLink,
  queries: readonly FetchQuery[],
  {
    maxWaitMs = 0,
    isolation = 'read_committed',
    partitionMaxBytes = PARTITION_FETCH_BYTES,
  }: FetchOptions = {},
): Task<(partition: TopicPartition) => FetchAnswer> {
  const ids = new Map(queries.map(({ topic, topicId }) => [topic, topicId]));
  const names = new Map(queries.map(({ topic, topicId }) => [topicId, topic]));
  const topics = byTopic(queries, (query) => ({ ...query, partitionMaxBytes }));
  const response = yield* link.call(Fetch, {
    maxWaitMs,
    minBytes: 1,
    maxBytes: FETCH_BYTES,
    isolationLevel: ISOLATION_LEVELS[isolation],
    topics: topics.map(({ name, partitions }) => ({ topic: name, topicId: ids.get(name), partitions })),
  });
  check(response, 'Fetching');
  return answersOf(
    response.responses,
    ({ topic, topicId, partitions }) => [names.get(topicId) ?? topic, partitions],
    ({ partitionIndex }) => partitionIndex,
  );
}

/** The whole batches, each with its checksum verified. */
export function batchesOf({ records }: FetchAnswer, from: TopicPartition): Buffer[] {
  if (records.some((chunk) => (chunk[Position.magic] ?? MAGIC) < MAGIC))
    throw new ClientError(
      'UNSUPPORTED_FOR_MESSAGE_FORMAT',
      `${partitionName(from)} holds records in a format from before Kafka 0.11.`,
    );
  const batches = records.flatMap((chunk) => splitBatches(chunk));
  if (!batches.every((batch) => hasValidCrc(batch)))
    throw new ClientError('CORRUPT_MESSAGE', `A batch of ${partitionName(from)} has a wrong checksum.`);
  return batches;
}
