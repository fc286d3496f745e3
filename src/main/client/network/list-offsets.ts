import { ErrorCode } from '../../protocol/errors.ts';
import { ListOffsets } from '../../protocol/messages/list-offsets.ts';
import type { Task } from '../../runtime/task.ts';
import { check } from '../errors.ts';
import { byTopic, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import { answersOf } from './answers.ts';
import type { BrokerLink } from './broker-link.ts';

/** A number asks for the first record at or after that time. */
export type OffsetSpec = 'earliest' | 'latest' | number;

const SPECIAL_TIMESTAMPS = { latest: -1, earliest: -2 };
export const ISOLATION_LEVELS = { read_uncommitted: 0, read_committed: 1 };
export type IsolationLevel = keyof typeof ISOLATION_LEVELS;

export interface OffsetQuery extends TopicPartition {
  readonly spec: OffsetSpec;
  readonly currentLeaderEpoch: number;
}

/** The offset is -1 if no record is as late as the time asked for. */
export interface ListedOffset extends TopicPartition {
  readonly offset: number;
  readonly timestampMs: number;
}

/** Asks one leader. The function that it returns gives a partition's answer, or throws its error. */
export function* listOffsets(
  link: Pick<BrokerLink, 'call'>,
  queries: readonly OffsetQuery[],
  isolationLevel: IsolationLevel,
): Task<(partition: TopicPartition) => ListedOffset> {
  const { topics } = yield* link.call(ListOffsets, {
    isolationLevel: ISOLATION_LEVELS[isolationLevel],
    topics: byTopic(queries, ({ partition, spec, currentLeaderEpoch }) => ({
      partitionIndex: partition,
      currentLeaderEpoch,
      timestamp: typeof spec === 'number' ? spec : SPECIAL_TIMESTAMPS[spec],
    })),
  });
  const answerFor = answersOf(
    topics,
    ({ name, partitions }) => [name, partitions],
    ({ partitionIndex }) => partitionIndex,
  );
  const mayFindNone = queries.some(({ spec }) => typeof spec === 'number');
  return ({ topic, partition }) => {
    const answer = answerFor({ topic, partition });
    const subject = `Listing the offsets of ${partitionName({ topic, partition })}`;
    check(answer, subject);
    if (answer.offset < 0 && !mayFindNone) check({ errorCode: ErrorCode.OFFSET_NOT_AVAILABLE }, subject);
    return { topic, partition, offset: answer.offset, timestampMs: answer.timestamp };
  };
}
