import { CONSUMER_PROTOCOL_TYPE } from '../../../protocol/consumer-protocol.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { OffsetDelete } from '../../../protocol/messages/offset-delete.ts';
import type { Broker } from '../../broker/broker.ts';
import { offsetTombstone } from '../../groups/offsets/removal.ts';
import type { GroupRecord } from '../../groups/records.ts';
import { handler } from '../handler.ts';

export const offsetDelete = handler(OffsetDelete, function* ({ groups, metadata }: Broker, request) {
  const { groupId } = request;
  const shard = groups.shardForNamed(groupId);
  const group = shard.existingGroup(groupId);
  // Only of consumers is it known which topics they read (KIP-496).
  if (group.state !== 'Empty' && group.protocolType !== CONSUMER_PROTOCOL_TYPE)
    throw new KafkaError(ErrorCode.NON_EMPTY_GROUP);

  const isSubscribed = group.subscription();
  const { offsets } = shard.latest;
  const records: GroupRecord[] = [];
  const remove = (topic: string, partition: number): number => {
    if (!metadata.partition(topic, partition)) return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (isSubscribed(topic)) return ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC;
    const key = { groupId, topic, partition };
    if (offsets.get(key) || offsets.isPending(key)) records.push(offsetTombstone(key));
    return ErrorCode.NONE;
  };
  const topics = request.topics.map(({ name, partitions }) => ({
    name,
    partitions: partitions.map(({ partitionIndex }) => ({
      partitionIndex,
      errorCode: remove(name, partitionIndex),
    })),
  }));
  shard.write(records);
  return yield* shard.onceCommitted({ topics });
});
