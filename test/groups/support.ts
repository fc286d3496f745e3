import type { Api, RequestDraftOf, ResponseOf } from '../../src/main/protocol/api.ts';
import {
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../src/main/protocol/consumer-protocol.ts';
import { errorName } from '../../src/main/protocol/errors.ts';
import { ConsumerGroupDescribe } from '../../src/main/protocol/messages/consumer-group-describe.ts';
import { ConsumerGroupHeartbeat } from '../../src/main/protocol/messages/consumer-group-heartbeat.ts';
import { DescribeGroups } from '../../src/main/protocol/messages/describe-groups.ts';
import { FindCoordinator } from '../../src/main/protocol/messages/find-coordinator.ts';
import { Heartbeat } from '../../src/main/protocol/messages/heartbeat.ts';
import { JoinGroup } from '../../src/main/protocol/messages/join-group.ts';
import { LeaveGroup } from '../../src/main/protocol/messages/leave-group.ts';
import { OffsetCommit } from '../../src/main/protocol/messages/offset-commit.ts';
import { OffsetFetch } from '../../src/main/protocol/messages/offset-fetch.ts';
import { SyncGroup } from '../../src/main/protocol/messages/sync-group.ts';
import { SimCluster, type SimOptions } from '../support/sim-cluster.ts';

export const OFFSETS = '__consumer_offsets';
export const TRANSACTIONS = '__transaction_state';

export const errorOf = ({ errorCode }) => errorName(errorCode);

/** Small segments and an eager cleaner for both internal topics. */
export const COMPACTING = {
  'offsets.topic.segment.bytes': 600,
  'transaction.state.log.segment.bytes': 600,
  'log.cleaner.backoff.ms': 1000,
  'log.cleaner.min.cleanable.ratio': 0.01,
  'log.cleaner.delete.retention.ms': 2000,
};

/** A cluster with a topic `t` of four partitions, and internal topics of one, so all ids share a coordinator. */
export class Lab extends SimCluster {
  constructor(settings = {}, options: SimOptions = {}) {
    const internal = { 'offsets.topic.num.partitions': 1, 'transaction.state.log.num.partitions': 1 };
    super({ ...options, settings: { ...internal, ...settings } });
    this.createTopic('t', { partitions: 4 });
    for (const keyType of [0, 1]) this.request(0, FindCoordinator, { keyType, coordinatorKeys: ['g'] });
    this.advance(100);
  }

  coordinator(topic = OFFSETS) {
    return this.partition(topic).leader;
  }

  ask<A extends Api>(api: A, body: RequestDraftOf<A>, version?: number) {
    return this.request(this.coordinator(), api, body, version);
  }

  /** Sends a request that may be held back, and gives it a moment. `response` is set once it comes. */
  begin<A extends Api>(api: A, body: RequestDraftOf<A>, version?: number, topic = OFFSETS) {
    const call: { response?: ResponseOf<A> } = {};
    this.connect(this.coordinator(topic)).send(
      api,
      body,
      { timeoutMs: 3_600_000, version },
      ({ response }) => {
        call.response = response;
      },
    );
    this.advance(20);
    return call;
  }

  /** Ends the coordinator, waits for the next, and brings the old one back as a follower. */
  failOver(topic = OFFSETS, action: 'kill' | 'stop' = 'stop') {
    const old = this.coordinator(topic);
    this.act(action, old);
    this.until(() => ![old, -1].includes(this.coordinator(topic)));
    this.act('start', old);
    this.until(() => this.partition(topic).isr.length === 3);
    this.advance(600);
  }

  followers(topic = OFFSETS) {
    return [0, 1, 2].filter((id) => id !== this.coordinator(topic));
  }

  /** Gives the cleaner time to run. Returns how many batches the coordinator's log lost. */
  compact(topic = OFFSETS) {
    const before = this.batchesOnDisk(this.coordinator(topic), topic).length;
    this.advance(5000);
    return before - this.batchesOnDisk(this.coordinator(topic), topic).length;
  }

  topicId(name = 't') {
    return this.cluster.status().topics.find((topic) => topic.name === name).id;
  }

  commit(offset: number, { topic = 't', partition = 0, version = undefined, ...fields } = {}) {
    const topics = [{ name: topic, partitions: [{ partitionIndex: partition, committedOffset: offset }] }];
    return errorOf(
      this.ask(OffsetCommit, { groupId: 'g', topics, ...fields }, version).topics[0].partitions[0],
    );
  }

  /** The offset, or the name of the error. */
  committed({ groupId = 'g', topic = 't', partition = 0, requireStable = false } = {}) {
    const groups = [{ groupId, topics: [{ name: topic, partitionIndexes: [partition] }] }];
    const [group] = this.ask(OffsetFetch, { groups, requireStable }).groups;
    const result = group.topics[0]?.partitions[0] ?? group;
    return result.errorCode ? errorOf(result) : result.committedOffset;
  }

  describeClassic(groupId = 'g') {
    return this.ask(DescribeGroups, { groups: [groupId] }).groups[0];
  }

  describeConsumer(groupId = 'g') {
    return this.ask(ConsumerGroupDescribe, { groupIds: [groupId] }).groups[0];
  }

  departures() {
    return this.eventsOf('member-left').map(({ reason }) => reason);
  }
}

const assignmentOf = (...partitions: number[]) =>
  ConsumerProtocolAssignment.encode({ assignedPartitions: [{ topic: 't', partitions }] });

export const partitionsIn = ({ assignment }) =>
  ConsumerProtocolAssignment.decode(assignment).assignedPartitions.flatMap(({ partitions }) => partitions);

/** A member that speaks the classic protocol one request at a time. */
export class ClassicMember {
  memberId = '';
  joining: { response?: ResponseOf<typeof JoinGroup> } = {};
  readonly #lab: Lab;
  readonly #fields;
  #lastGeneration = -1;

  constructor(lab: Lab, fields = {}) {
    this.#lab = lab;
    this.#fields = { groupId: 'g', groupInstanceId: null, ...fields };
  }

  get joined() {
    return this.joining.response;
  }

  get identity() {
    const { groupId, groupInstanceId } = this.#fields;
    const memberId = this.joined?.memberId || this.memberId;
    return { groupId, groupInstanceId, memberId, generationId: this.generation };
  }

  get generation() {
    return this.joined?.generationId ?? this.#lastGeneration;
  }

  join({ topics = ['t'], owned = [], names = ['range'], version = undefined, ...fields } = {}) {
    const { memberId, generationId } = this.identity;
    this.#lastGeneration = generationId;
    const metadata = ConsumerProtocolSubscription.encode({
      topics,
      ownedPartitions: [{ topic: 't', partitions: owned }],
    });
    const request = {
      sessionTimeoutMs: 30_000,
      rebalanceTimeoutMs: 60_000,
      protocolType: 'consumer',
      protocols: names.map((name) => ({ name, metadata })),
      ...this.#fields,
      ...fields,
    };
    this.memberId = memberId;
    this.joining = this.#lab.begin(JoinGroup, { ...request, memberId }, version);
    if (this.joined && errorOf(this.joined) === 'MEMBER_ID_REQUIRED') {
      this.memberId = this.joined.memberId;
      this.joining = this.#lab.begin(JoinGroup, { ...request, memberId: this.memberId }, version);
    }
    return this;
  }

  sync(shares: [ClassicMember, number[]][] = [], fields = {}) {
    const assignments = shares.map(([member, partitions]) => ({
      memberId: member.identity.memberId,
      assignment: assignmentOf(...partitions),
    }));
    return this.#lab.begin(SyncGroup, { ...this.identity, assignments, ...fields });
  }

  heartbeat(fields = {}) {
    return errorOf(this.#lab.ask(Heartbeat, { ...this.identity, ...fields }));
  }

  commit(offset: number, fields = {}) {
    return this.#lab.commit(offset, {
      ...this.identity,
      generationIdOrMemberEpoch: this.generation,
      ...fields,
    });
  }

  leave() {
    return errorOf(this.#lab.ask(LeaveGroup, { ...this.identity, members: [this.identity] }).members[0]);
  }
}

/** A stable classic group in generation 2, in which `a` leads with partitions 0 and 1, and `b` has 2 and 3. */
export function stablePair(lab: Lab, fieldsOfA = {}, fieldsOfB = {}) {
  const a = new ClassicMember(lab, fieldsOfA).join();
  const b = new ClassicMember(lab, fieldsOfB).join();
  a.join();
  a.sync([
    [a, [0, 1]],
    [b, [2, 3]],
  ]);
  b.sync();
  return [a, b];
}

/** A member that speaks KIP-848 one heartbeat at a time. */
export class ConsumerMember {
  epoch = 0;
  /** As last told, by topic id. The next heartbeat reports it as owned. */
  owned = [];
  readonly memberId: string;
  readonly #lab: Lab;
  readonly #fields;

  constructor(lab: Lab, memberId: string, fields = {}) {
    this.#lab = lab;
    this.memberId = memberId;
    this.#fields = fields;
  }

  get partitions() {
    return this.owned.flatMap(({ partitions }) => partitions);
  }

  request(fields = {}) {
    const first = this.epoch === 0 && {
      rebalanceTimeoutMs: 20_000,
      subscribedTopicNames: ['t'],
      ...this.#fields,
    };
    const { groupId = 'g', instanceId } = this.#fields;
    return {
      groupId,
      memberId: this.memberId,
      memberEpoch: this.epoch,
      instanceId,
      topicPartitions: this.owned,
      ...first,
      ...fields,
    };
  }

  /** Returns the name of the error. */
  heartbeat(fields = {}) {
    const response = this.#lab.ask(ConsumerGroupHeartbeat, this.request(fields));
    if (response.errorCode === 0) {
      this.epoch = response.memberEpoch;
      this.owned = response.assignment?.topicPartitions ?? this.owned;
    }
    return errorOf(response);
  }

  commit(offset: number, fields = {}) {
    return this.#lab.commit(offset, {
      memberId: this.memberId,
      generationIdOrMemberEpoch: this.epoch,
      ...fields,
    });
  }
}

export const AT_ONCE = { 'group.consumer.assignment.interval.ms': 0 };

/** Enough rounds of heartbeats to take in a change, give partitions up and take them over. */
export function converge(...members: ConsumerMember[]) {
  for (let round = 0; round < 3; round++) for (const member of members) member.heartbeat();
  return members.map(({ partitions }) => partitions);
}
