import type { TransactionFate } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { check, expected, hasCode, sole } from '../../client/errors.ts';
import { answersOf } from '../../client/network/answers.ts';
import type { BrokerLink } from '../../client/network/broker-link.ts';
import {
  ISOLATION_LEVELS,
  listOffsets,
  type IsolationLevel,
  type OffsetSpec,
} from '../../client/network/list-offsets.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { ResponseOf } from '../../protocol/api.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import {
  baseOffsetOf,
  isControl,
  isTransactional,
  lastOffsetOf,
  producerIdOf,
  splitBatches,
} from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { describePartition, describeTopic } from '../operator/operator.ts';
import type { BatchSource, PartitionSource, SourceBatch } from '../records/source.ts';
import type { RemoteCluster } from './remote-cluster.ts';

type Answer = ResponseOf<typeof Fetch>['responses'][number]['partitions'][number];

const MAGIC_POSITION = 16;

/** Reads a real cluster's leaders with Fetch and ListOffsets. It joins no group and commits nothing. */
export function fetchSource(cluster: RemoteCluster): BatchSource {
  const topicNamed = (name: string) => cluster.topic(name) ?? describeTopic(cluster, name);
  return {
    *partitionCount(topic) {
      return topicNamed(topic).partitions.length;
    },
    *open(topic, partition, brokerId) {
      if (brokerId !== undefined) throw new UserError("Only the leader's log of a real cluster can be read.");
      const status = topicNamed(topic);
      const { logStartOffset, highWatermark } = describePartition(status, partition);
      const reader = new PartitionReader(cluster, { topic, partition }, status.id);
      const isKnown = logStartOffset !== undefined;
      return {
        topic,
        partition,
        startOffset: isKnown ? logStartOffset : yield* reader.offsetAt('earliest'),
        endOffset: isKnown ? highWatermark : yield* reader.offsetAt('latest'),
        read: (offset, maxBytes) => reader.read(offset, maxBytes),
        *offsetForTime(timestampMs) {
          const offset = yield* reader.offsetAt(timestampMs);
          return offset < 0 ? undefined : offset;
        },
      };
    },
  };
}

class PartitionReader {
  readonly #cluster: RemoteCluster;
  readonly #at: TopicPartition;
  readonly #topicId: string;

  constructor(cluster: RemoteCluster, at: TopicPartition, topicId: string) {
    this.#cluster = cluster;
    this.#at = at;
    this.#topicId = topicId;
  }

  *offsetAt(spec: OffsetSpec): Task<number> {
    const listed = yield* this.#cluster.calls.toLeaders('Listing the offsets', [this.#at], (link, share) =>
      listOffsets(
        link,
        share.map((each) => ({ ...each, spec })),
        'read_uncommitted',
      ),
    );
    return sole(listed).offset;
  }

  /** Only a read_committed fetch names the aborted transactions, and it stops at the first open one. */
  *read(offset: number, maxBytes: number): ReturnType<PartitionSource['read']> {
    let answer;
    try {
      answer = yield* this.#fetch(offset, maxBytes, 'read_committed');
    } catch (error) {
      // Retention may have moved the start since the last look.
      const startOffset = hasCode(error, 'OFFSET_OUT_OF_RANGE') ? yield* this.offsetAt('earliest') : 0;
      if (startOffset > offset) return { batches: [], nextOffset: startOffset };
      throw error;
    }
    const isStable = offset < answer.lastStableOffset;
    if (!isStable) answer = yield* this.#fetch(offset, maxBytes, 'read_uncommitted');
    if (answer.records.some((chunk) => (chunk[MAGIC_POSITION] ?? 2) < 2))
      throw new UserError(`${partitionName(this.#at)} holds records in a format from before Kafka 0.11.`);
    const batches = answer.records.flatMap((chunk) => splitBatches(chunk));
    const last = batches.at(-1);
    const endOffset = last
      ? lastOffsetOf(last) + 1
      : isStable
        ? answer.lastStableOffset
        : answer.highWatermark;
    return { batches: withFates(batches, answer, isStable), nextOffset: Math.max(offset + 1, endOffset) };
  }

  /** The first try trusts the last look for the leader, which spares each read a request for metadata. */
  *#fetch(fetchOffset: number, maxBytes: number, isolation: IsolationLevel): Task<Answer> {
    const { calls, session } = this.#cluster;
    const { topic, partition } = this.#at;
    const request = {
      maxWaitMs: 0,
      minBytes: 0,
      maxBytes,
      isolationLevel: ISOLATION_LEVELS[isolation],
      topics: [
        {
          topic,
          topicId: this.#topicId,
          partitions: [{ partition, fetchOffset, partitionMaxBytes: maxBytes }],
        },
      ],
    };
    const ask = function* (link: BrokerLink): Task<(at: TopicPartition) => Answer> {
      const response = yield* link.call(Fetch, request);
      check(response, 'Fetching');
      const answerFor = answersOf(
        response.responses,
        ({ partitions }) => [topic, partitions],
        ({ partitionIndex }) => partitionIndex,
      );
      const answer = answerFor({ topic, partition });
      check(answer, `Fetching from ${partitionName({ topic, partition })}`);
      return () => answer;
    };
    const link = session.brokers.byId(this.#cluster.topic(topic)?.partitions[partition]?.leader ?? -1);
    try {
      if (link) return (yield* ask(link))(this.#at);
    } catch (error) {
      if (!expected(error).retriable) throw error;
    }
    return sole(yield* calls.toLeaders('Fetching', [this.#at], ask));
  }
}

/** Beyond the last stable offset Kafka tells no outcome, so every transaction there counts as open. */
function withFates(
  batches: readonly Buffer[],
  { abortedTransactions }: Answer,
  isStable: boolean,
): SourceBatch[] {
  const ahead = (abortedTransactions ?? []).toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<number>();
  return batches.map((bytes) => {
    for (let next; (next = ahead.at(-1)) && next.firstOffset <= baseOffsetOf(bytes); ahead.pop())
      aborting.add(next.producerId);
    if (isControl(bytes)) aborting.delete(producerIdOf(bytes));
    if (isControl(bytes) || !isTransactional(bytes)) return { bytes };
    const outcome: TransactionFate = aborting.has(producerIdOf(bytes)) ? 'aborted' : 'committed';
    return { bytes, fate: isStable ? outcome : 'open' };
  });
}
