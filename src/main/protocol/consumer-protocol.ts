import { defineStruct } from './schema/define.ts';
import { array, bytes, int32, string } from './schema/fields.ts';

/** The protocol type of groups whose members exchange the two structs below. */
export const CONSUMER_PROTOCOL_TYPE = 'consumer';

const topicPartitions = array({ topic: string, partitions: array(int32) });
const userData = bytes.nullable().default(null);

/** A member's metadata in JoinGroup. */
export const ConsumerProtocolSubscription = defineStruct({
  name: 'ConsumerProtocolSubscription',
  versions: [0, 3],
  fields: {
    topics: array(string),
    userData,
    ownedPartitions: topicPartitions.from(1),
    generationId: int32.from(2).default(-1),
    rackId: string.from(3).nullable().default(null),
  },
});

/** What the leader gives a member in SyncGroup. */
export const ConsumerProtocolAssignment = defineStruct({
  name: 'ConsumerProtocolAssignment',
  versions: [0, 3],
  fields: { assignedPartitions: topicPartitions, userData },
});
