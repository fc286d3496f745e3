import { defineStruct, type VersionedStruct } from '../../protocol/schema/define.ts';
import {
  array,
  bytes,
  int32,
  int64,
  int8,
  string,
  struct,
  uuid,
  type Fields,
} from '../../protocol/schema/fields.ts';
import type { RecordCodec } from '../coordination/entry.ts';

/** A key opens with the id of its record type, where a value has its version. */
const key = <F extends Fields>(name: string, id: number, fields: F) =>
  defineStruct({ name: `${name}Key`, versions: [id, id], fields });

/** KIP-848's records have one version each, and it is flexible. */
const modern = <K extends Fields, V extends Fields>(name: string, id: number, keyFields: K, fields: V) => ({
  key: key(name, id, keyFields),
  value: defineStruct({ name: `${name}Value`, versions: [0, 0], flexibleFrom: 0, fields }),
});

const ofGroup = { groupId: string };
const ofMember = { groupId: string, memberId: string };
const heldPartitions = array({
  topicId: uuid,
  partitions: array(int32),
  assignmentEpochs: array(int32).nullable().default(null).tagged(0),
});

/** The records of __consumer_offsets, in Kafka's formats. */
const RECORD_TYPES = {
  offset: {
    key: key('OffsetCommit', 1, { groupId: string, topic: string, partition: int32 }),
    value: defineStruct({
      name: 'OffsetCommitValue',
      versions: [0, 4],
      flexibleFrom: 4,
      fields: {
        offset: int64,
        leaderEpoch: int32.from(3).default(-1),
        metadata: string,
        commitTimestamp: int64,
        expireTimestamp: int64.from(1).until(1).default(-1),
        topicId: uuid.from(4).tagged(0),
      },
    }),
  },
  classicGroup: {
    key: key('GroupMetadata', 2, ofGroup),
    value: defineStruct({
      name: 'GroupMetadataValue',
      versions: [3, 3],
      fields: {
        protocolType: string,
        generation: int32,
        protocol: string.nullable(),
        leader: string.nullable(),
        currentStateTimestamp: int64,
        members: array({
          memberId: string,
          groupInstanceId: string.nullable(),
          clientId: string,
          clientHost: string,
          rebalanceTimeout: int32,
          sessionTimeout: int32,
          subscription: bytes,
          assignment: bytes,
        }),
      },
    }),
  },
  groupEpoch: modern('ConsumerGroupMetadata', 3, ofGroup, { epoch: int32, metadataHash: int64.tagged(0) }),
  memberProfile: modern('ConsumerGroupMemberMetadata', 5, ofMember, {
    instanceId: string.nullable(),
    rackId: string.nullable(),
    clientId: string,
    clientHost: string,
    subscribedTopicNames: array(string),
    subscribedTopicRegex: string.nullable(),
    rebalanceTimeoutMs: int32,
    serverAssignor: string.nullable(),
    classicMemberMetadata: struct({
      sessionTimeoutMs: int32,
      supportedProtocols: array({ name: string, metadata: bytes }),
    })
      .nullable()
      .default(null)
      .tagged(0),
  }),
  assignmentEpoch: modern('ConsumerGroupTargetAssignmentMetadata', 6, ofGroup, {
    assignmentEpoch: int32,
    assignmentTimestamp: int64.tagged(0),
  }),
  memberTarget: modern('ConsumerGroupTargetAssignmentMember', 7, ofMember, {
    topicPartitions: array({ topicId: uuid, partitions: array(int32) }),
  }),
  memberProgress: modern('ConsumerGroupCurrentMemberAssignment', 8, ofMember, {
    memberEpoch: int32,
    previousMemberEpoch: int32,
    state: int8,
    assignedPartitions: heldPartitions,
    partitionsPendingRevocation: heldPartitions,
  }),
};

type RecordType = keyof typeof RECORD_TYPES;
type PartOf<T extends RecordType, Part extends 'key' | 'value'> = ReturnType<
  (typeof RECORD_TYPES)[T][Part]['decode']
>;

export type RecordValue<T extends RecordType> = PartOf<T, 'value'>;

export type GroupRecord<Types extends RecordType = RecordType> = {
  [T in Types]: {
    readonly type: T;
    readonly key: PartOf<T, 'key'>;
    /** Null deletes what the key held. */
    readonly value: RecordValue<T> | null;
    /** For events only; it is not stored. */
    readonly origin?: RecordOrigin;
  };
}[Types];

export type ConsumerGroupRecord = GroupRecord<Exclude<RecordType, 'offset' | 'classicGroup'>>;

export interface RecordOrigin {
  readonly clientId?: string;
  readonly standalone?: boolean;
  readonly removal?: 'expired' | 'topic-deleted';
}

type AnyStruct = VersionedStruct<unknown, unknown>;
const STRUCTS: Record<RecordType, { key: AnyStruct; value: AnyStruct }> = RECORD_TYPES;
const TYPE_BY_ID = new Map(
  (Object.keys(STRUCTS) as RecordType[]).map((type) => [STRUCTS[type].key.minVersion, type]),
);

/** Kafka's name for a record's type. */
export function groupRecordFormat({ type }: GroupRecord): string {
  return STRUCTS[type].key.name.replace(/Key$/, '');
}

/** The only version of an offset that has room for a retention time of its own. */
const VERSION_WITH_EXPIRY = 1;

export const GROUP_RECORDS: RecordCodec<GroupRecord> = {
  encode({ type, key, value }) {
    const version =
      type === 'offset' && value && value.expireTimestamp !== -1 ? VERSION_WITH_EXPIRY : undefined;
    return { key: STRUCTS[type].key.encode(key), value: value && STRUCTS[type].value.encode(value, version) };
  },
  decode(keyBytes, valueBytes) {
    const type = TYPE_BY_ID.get(keyBytes.readInt16BE());
    if (!type) return undefined;
    const { key, value } = STRUCTS[type];
    return { type, key: key.decode(keyBytes), value: valueBytes && value.decode(valueBytes) } as GroupRecord;
  },
};
