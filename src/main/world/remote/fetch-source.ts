import type { TransactionFate } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { check, expected, hasCode, sole } from '../../client/errors.ts';
import { AbortFilter } from '../../client/consumer/abort-filter.ts';
import type { BrokerLink } from '../../client/network/broker-link.ts';
import { batchesOf, fetchFrom, type FetchAnswer } from '../../client/network/fetch.ts';
import { listOffsets, type IsolationLevel, type OffsetSpec } from '../../client/network/list-offsets.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import { isControl, isTransactional, lastOffsetOf } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { describePartition, describeTopic } from '../operator/operator.ts';
import type { BatchSource, PartitionSource, SourceBatch } from '../records/source.ts';
import type { RemoteCluster } from './remote-cluster.ts';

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
      if (startOffset > offset) return { batches: [], nextOffset: startOffset, isDeleted: true };
      throw error;
    }
    const isStable = offset < answer.lastStableOffset;
    if (!isStable) answer = yield* this.#fetch(offset, maxBytes, 'read_uncommitted');
    const batches = batchesOf(answer, this.#at);
    const last = batches.at(-1);
    const endOffset = last
      ? lastOffsetOf(last) + 1
      : isStable
        ? answer.lastStableOffset
        : answer.highWatermark;
    return { batches: withFates(batches, answer, isStable), nextOffset: Math.max(offset + 1, endOffset) };
  }

  /** The first try trusts the last look for the leader, which spares each read a request for metadata. */
  *#fetch(fetchOffset: number, partitionMaxBytes: number, isolation: IsolationLevel): Task<FetchAnswer> {
    const { calls, session } = this.#cluster;
    const { topic, partition } = this.#at;
    const query = { topic, partition, topicId: this.#topicId, fetchOffset };
    const ask = function* (link: BrokerLink): Task<() => FetchAnswer> {
      const answer = (yield* fetchFrom(link, [query], { isolation, partitionMaxBytes }))(query);
      check(answer, `Fetching from ${partitionName(query)}`);
      return () => answer;
    };
    const link = session.brokers.byId(this.#cluster.topic(topic)?.partitions[partition]?.leader ?? -1);
    try {
      if (link) return (yield* ask(link))();
    } catch (error) {
      if (!expected(error).retriable) throw error;
    }
    return sole(yield* calls.toLeaders('Fetching', [this.#at], ask));
  }
}

/** Beyond the last stable offset Kafka tells no outcome, so every transaction there counts as open. */
function withFates(
  batches: readonly Buffer[],
  { abortedTransactions }: FetchAnswer,
  isStable: boolean,
): SourceBatch[] {
  const aborts = new AbortFilter(abortedTransactions);
  return batches.map((bytes) => {
    const isAborted = aborts.isAborted(bytes);
    if (isControl(bytes) || !isTransactional(bytes)) return { bytes };
    const outcome: TransactionFate = isAborted ? 'aborted' : 'committed';
    return { bytes, fate: isStable ? outcome : 'open' };
  });
}
