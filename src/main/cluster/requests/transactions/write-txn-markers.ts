import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ACKS_ALL } from '../../../protocol/messages/produce.ts';
import { WriteTxnMarkers } from '../../../protocol/messages/write-txn-markers.ts';
import { buildMarker } from '../../../protocol/records/marker.ts';
import { all, type Task } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import { OFFSETS_TOPIC } from '../../metadata/internal-topics.ts';
import { REQUEST_TIMEOUT_MS } from '../../transactions/peers.ts';
import { errorCodeOf, handler } from '../handler.ts';

export const writeTxnMarkers = handler(WriteTxnMarkers, function* (broker: Broker, request) {
  const timestampMs = broker.process.wallMs();
  const markers = request.markers.map(function* (marker) {
    const topics = marker.topics.map(function* ({ name, partitionIndexes }) {
      const partitions = partitionIndexes.map(function* (partitionIndex) {
        const batch = buildMarker({ ...marker, committed: marker.transactionResult, timestampMs });
        return { partitionIndex, errorCode: yield* append(broker, name, partitionIndex, batch) };
      });
      return { name, partitions: yield* all(partitions) };
    });
    return { producerId: marker.producerId, topics: yield* all(topics) };
  });
  return { markers: yield* all(markers) };
});

function* append(
  { replicas, groups }: Broker,
  topic: string,
  partition: number,
  marker: Buffer,
): Task<number> {
  try {
    const leader = replicas.leaderOf(topic, partition);
    if (topic !== OFFSETS_TOPIC) {
      const { endOffset } = leader.append(marker, { origin: 'coordinator', acks: ACKS_ALL });
      return yield* leader.committed(endOffset, REQUEST_TIMEOUT_MS);
    }
    // Through the shard, whose pending offsets it settles.
    const shard = groups.activeShard(partition);
    if (!shard) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    return yield* leader.committed(shard.writeMarker(marker), REQUEST_TIMEOUT_MS);
  } catch (error) {
    return errorCodeOf(error);
  }
}
