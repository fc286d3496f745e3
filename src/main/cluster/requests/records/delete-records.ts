import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { DeleteRecords, HIGH_WATERMARK } from '../../../protocol/messages/delete-records.ts';
import { until } from '../../../runtime/signal.ts';
import { all, type Task } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import { isInternalTopic } from '../../metadata/internal-topics.ts';
import type { Leader } from '../../replication/leader.ts';
import { errorCodeOf, handler } from '../handler.ts';

/** Moves a log's start, and answers once every live replica has followed (KIP-107). */
export const deleteRecords = handler(DeleteRecords, function* (broker: Broker, { topics, timeoutMs }) {
  function* answer(topic: string, partitionIndex: number, offset: number) {
    try {
      return { partitionIndex, ...(yield* deleteBefore(broker, topic, partitionIndex, offset, timeoutMs)) };
    } catch (error) {
      return { partitionIndex, lowWatermark: -1, errorCode: errorCodeOf(error) };
    }
  }
  function* answerTopic({ name, partitions }: (typeof topics)[number]) {
    return {
      name,
      partitions: yield* all(
        partitions.map(({ partitionIndex, offset }) => answer(name, partitionIndex, offset)),
      ),
    };
  }
  return { topics: yield* all(topics.map(answerTopic)) };
});

function* deleteBefore(
  broker: Broker,
  topic: string,
  partition: number,
  asked: number,
  timeoutMs: number,
): Task<{ lowWatermark: number; errorCode: number }> {
  if (isInternalTopic(topic) && broker.metadata.partition(topic, partition))
    throw new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION);
  const leader = broker.replicas.leaderOf(topic, partition);
  const policy = broker.configs.topic(topic)['cleanup.policy'];
  if (policy.includes('compact') && !policy.includes('delete'))
    throw new KafkaError(ErrorCode.POLICY_VIOLATION);
  const offset = asked === HIGH_WATERMARK ? leader.log.highWatermark : asked;
  if (offset < 0 || offset > leader.log.highWatermark) throw new KafkaError(ErrorCode.OFFSET_OUT_OF_RANGE);

  if (offset > leader.log.logStartOffset) leader.log.advanceStart(offset);
  leader.touchFollowers(true);
  const settled = (): boolean => leader.resigned || lowWatermarkOf(leader) >= offset;
  const signals = [leader.replica.changed, broker.metadataChanged];
  const inTime = yield* until(broker.process, signals, settled, timeoutMs);
  if (leader.resigned) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
  return {
    lowWatermark: lowWatermarkOf(leader),
    errorCode: inTime ? ErrorCode.NONE : ErrorCode.REQUEST_TIMED_OUT,
  };
}

function lowWatermarkOf({ log, followers, replica }: Leader): number {
  const live = [...followers].filter(([id]) => replica.host.metadata.brokers.get(id)?.fenced === false);
  return Math.min(log.logStartOffset, ...live.map(([, follower]) => follower.logStartOffset));
}
