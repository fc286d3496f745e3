import type { ResponseOf } from '../../protocol/api.ts';
import { MalformedError } from '../../protocol/bytes/byte-reader.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import { hasValidCrc, splitBatches } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { check } from '../errors.ts';
import { answersOf } from '../network/answers.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { ISOLATION_LEVELS, type IsolationLevel } from '../network/list-offsets.ts';
import { byTopic, type TopicPartition } from '../../../shared/topic-partition.ts';

export const PARTITION_FETCH_BYTES = 2 * 2 ** 20;
const FETCH_BYTES = 8 * 2 ** 20;

export type FetchAnswer = ResponseOf<typeof Fetch>['responses'][number]['partitions'][number];

export interface FetchQuery extends TopicPartition {
  readonly topicId: string;
  readonly fetchOffset: number;
  readonly currentLeaderEpoch: number;
  readonly lastFetchedEpoch?: number;
}

export function* fetchFrom(
  link: BrokerLink,
  queries: readonly FetchQuery[],
  maxWaitMs: number,
  isolation: IsolationLevel = 'read_committed',
): Task<(partition: TopicPartition) => FetchAnswer> {
  const ids = new Map(queries.map(({ topic, topicId }) => [topic, topicId]));
  const names = new Map(queries.map(({ topic, topicId }) => [topicId, topic]));
  const topics = byTopic(queries, (query) => ({ ...query, partitionMaxBytes: PARTITION_FETCH_BYTES }));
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

export function batchesOf({ records }: FetchAnswer): Buffer[] {
  const batches = records.flatMap((chunk) => splitBatches(chunk));
  if (!batches.every((batch) => hasValidCrc(batch))) throw new MalformedError('Its checksum is wrong.');
  return batches;
}
