import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ListOffsets } from '../../../protocol/messages/list-offsets.ts';
import { all, type Task } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import { distinct, errorCodeOf, handler } from '../handler.ts';

type Request = RequestOf<typeof ListOffsets>;
type Asked = Request['topics'][number]['partitions'][number];

const Special = { LATEST: -1, EARLIEST: -2, MAX_TIMESTAMP: -3, EARLIEST_LOCAL: -4, LATEST_TIERED: -5 };
const FIRST_VERSIONS = new Map([
  [Special.LATEST, 0],
  [Special.EARLIEST, 0],
  [Special.MAX_TIMESTAMP, 7],
  [Special.EARLIEST_LOCAL, 8],
  [Special.LATEST_TIERED, 9],
]);
/** A tool's replica id, with which it may ask a follower. */
const DEBUGGING = -2;
const CONSUMER = -1;

interface Found {
  offset?: number;
  timestamp?: number;
  leaderEpoch?: number;
}

export const listOffsets = handler(ListOffsets, function* (broker: Broker, request, { version }) {
  function* answerTopic({ name, partitions }: Request['topics'][number]) {
    function* answer([asked, repeated]: [Asked, boolean]) {
      const { partitionIndex } = asked;
      if (repeated) return { partitionIndex, errorCode: ErrorCode.INVALID_REQUEST };
      try {
        return { partitionIndex, ...(yield* find(broker, request, name, asked, version)) };
      } catch (error) {
        return { partitionIndex, errorCode: errorCodeOf(error) };
      }
    }
    return {
      name,
      partitions: yield* all(distinct(partitions, (asked) => asked.partitionIndex).map(answer)),
    };
  }
  return { topics: yield* all(request.topics.map(answerTopic)) };
});

function* find(
  { replicas }: Broker,
  { replicaId, isolationLevel }: Request,
  topic: string,
  asked: Asked,
  version: number,
): Task<Found> {
  const { timestamp } = asked;
  if (timestamp < 0 && version < (FIRST_VERSIONS.get(timestamp) ?? Infinity))
    throw new KafkaError(ErrorCode.UNSUPPORTED_VERSION);
  const replica = replicas.replicaOf(topic, asked.partitionIndex, asked.currentLeaderEpoch);
  const { log, leader } = replica;
  if (!leader && replicaId !== DEBUGGING) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
  if (timestamp === Special.LATEST_TIERED) return {};
  if (timestamp === Special.EARLIEST || timestamp === Special.EARLIEST_LOCAL) {
    return { offset: log.logStartOffset, leaderEpoch: replica.epochAt(log.logStartOffset) };
  }

  const endOffset = replicaId === CONSUMER ? replica.visibleEnd(isolationLevel) : log.logEndOffset;
  if (timestamp !== Special.LATEST) {
    const found = yield* timestamp === Special.MAX_TIMESTAMP
      ? log.maxTimestampOffset()
      : log.offsetForTimestamp(timestamp);
    if (!found) return {};
    if (found.offset < endOffset)
      return { offset: found.offset, timestamp: found.timestampMs, leaderEpoch: found.leaderEpoch };
  }
  if (replicaId === CONSUMER && leader?.highWatermarkIsCurrent === false) {
    throw new KafkaError(version < 5 ? ErrorCode.LEADER_NOT_AVAILABLE : ErrorCode.OFFSET_NOT_AVAILABLE);
  }
  return timestamp === Special.LATEST ? { offset: endOffset, leaderEpoch: replica.state.leaderEpoch } : {};
}
