import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Fetch } from '../../../protocol/messages/fetch.ts';
import type { Task } from '../../../runtime/task.ts';
import type { EpochEnd } from '../../../storage/log/leader-epochs.ts';
import type { Broker } from '../../broker/broker.ts';
import type { FetchBudget } from '../../replication/fetch-budget.ts';
import { preferredReadReplica } from '../../replication/read-replica.ts';
import { READ_COMMITTED, type Replica } from '../../replication/replica.ts';
import { errorCodeOf, type RequestContext } from '../handler.ts';
import type { LeaderHints } from './leader-hints.ts';

type Request = RequestOf<typeof Fetch>;
type Asked = Request['topics'][number]['partitions'][number];
export type PartitionResult = ResponseDraftOf<typeof Fetch>['responses'][number]['partitions'][number];

const FIRST_VERSION_WITH_HINTS = 16;
const FIRST_VERSION_FROM_FOLLOWERS = 11;

/** Where a fetch stands: refused, sent back in the log, sent to a follower, or free to read. */
type Standing =
  | { replica?: undefined; errorCode: number }
  | { replica: Replica; diverging: EpochEnd | undefined; preferredReadReplica: number | undefined };

/** One partition of a consumer's Fetch. */
export class PartitionFetch {
  /** The replica that it waits on, if it is not refused from the start. */
  readonly replica: Replica | undefined;
  readonly #broker: Broker;
  readonly #request: Request;
  readonly #context: RequestContext;
  readonly #topic: string | undefined;
  readonly #asked: Asked;

  /** `topic` is undefined for an unknown topic id. */
  constructor(
    broker: Broker,
    request: Request,
    context: RequestContext,
    topic: string | undefined,
    asked: Asked,
  ) {
    this.#broker = broker;
    this.#request = request;
    this.#context = context;
    this.#topic = topic;
    this.#asked = asked;
    this.replica = this.#standing().replica;
  }

  /** Infinity if it has an answer that must not wait. */
  waitingBytes(): number {
    const standing = this.#standing();
    const { replica } = standing;
    if (!replica || standing.diverging || standing.preferredReadReplica !== undefined) return Infinity;
    const { fetchOffset, partitionMaxBytes } = this.#asked;
    const endOffset = replica.visibleEnd(this.#request.isolationLevel);
    if (fetchOffset >= endOffset) return 0;
    return Math.max(1, Math.min(partitionMaxBytes, replica.log.bytesFrom(fetchOffset, endOffset)));
  }

  *read(budget: FetchBudget, hints: LeaderHints): Task<PartitionResult> {
    const partitionIndex = this.#asked.partition;
    try {
      const standing = this.#standing();
      if (!standing.replica) throw new KafkaError(standing.errorCode);
      const { replica, diverging, preferredReadReplica } = standing;
      const { highWatermark, lastStableOffset, logStartOffset } = replica.log;
      const result = {
        partitionIndex,
        highWatermark,
        lastStableOffset,
        logStartOffset,
        preferredReadReplica,
        abortedTransactions: null,
      };
      if (diverging) {
        const { leaderEpoch: epoch, endOffset } = diverging;
        return { ...result, divergingEpoch: { epoch, endOffset } };
      }
      if (preferredReadReplica !== undefined) return result;
      return { ...result, ...(yield* this.#records(replica, budget)) };
    } catch (error) {
      const errorCode = errorCodeOf(error);
      const refused = { partitionIndex, errorCode, highWatermark: -1 };
      if (this.#topic === undefined || errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) return refused;
      const takesHints = this.#context.version >= FIRST_VERSION_WITH_HINTS;
      const currentLeader = takesHints ? hints.for(this.#topic, partitionIndex, errorCode) : undefined;
      return { ...refused, abortedTransactions: null, currentLeader };
    }
  }

  *#records(
    replica: Replica,
    budget: FetchBudget,
  ): Task<Pick<PartitionResult, 'records' | 'abortedTransactions'>> {
    const { fetchOffset, partitionMaxBytes } = this.#asked;
    const { isolationLevel } = this.#request;
    const { log, state } = replica;
    const visibleEnd = replica.visibleEnd(isolationLevel);
    const { chunks, nextOffset } = yield* budget.read(log, fetchOffset, visibleEnd, partitionMaxBytes);
    // A cold read takes time, in which a new leader may have had this log cut and refilled.
    if (replica.state.leaderEpoch !== state.leaderEpoch)
      throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    if (chunks.length > 0 && this.#context.isAnswerable()) {
      const { clientId, caller, connectionId } = this.#context;
      this.#broker.emit({
        type: 'records-fetched',
        replica: replica.ref,
        leaderEpoch: replica.epochAt(nextOffset - 1),
        startOffset: fetchOffset,
        endOffset: nextOffset,
        clientId,
        caller,
        connectionId,
      });
    }
    return {
      records: chunks,
      abortedTransactions:
        isolationLevel === READ_COMMITTED ? log.abortedTransactions(fetchOffset, nextOffset) : null,
    };
  }

  #standing(): Standing {
    const { partition, currentLeaderEpoch, fetchOffset, lastFetchedEpoch } = this.#asked;
    const { version } = this.#context;
    const topic = this.#topic;
    if (topic === undefined) return { errorCode: ErrorCode.UNKNOWN_TOPIC_ID };
    try {
      const replica = this.#broker.replicas.replicaOf(topic, partition, currentLeaderEpoch);
      const { leader } = replica;
      // The topic was deleted and made again while the fetch waited.
      if (this.replica && replica !== this.replica) return { errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER };
      if (!leader && version < FIRST_VERSION_FROM_FOLLOWERS)
        return { errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER };

      return {
        replica,
        diverging: replica.divergence(fetchOffset, lastFetchedEpoch),
        preferredReadReplica: leader && preferredReadReplica(leader, this.#request.rackId, fetchOffset),
      };
    } catch (error) {
      return { errorCode: errorCodeOf(error) };
    }
  }
}
