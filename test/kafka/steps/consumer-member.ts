import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { ConsumerGroupHeartbeat } from '../../../src/main/protocol/messages/consumer-group-heartbeat.ts';
import { settle } from './cluster.ts';
import { Group } from './group.ts';
import { Topic } from './topic.ts';

/** A member of a KIP-848 group, driven one heartbeat at a time. Its name is its member id. */
export class ConsumerMember {
  readonly name: string;
  memberEpoch = 0;
  /** As last told, whether or not it has confirmed it. */
  assigned: { topicId: string; partitions: number[] }[] = [];
  readonly #group: Group;

  constructor(group: Group, name: string) {
    this.#group = group;
    this.name = name;
  }

  get partitionCount(): number {
    return this.assigned.flatMap(({ partitions }) => partitions).length;
  }

  async heartbeat(fields = {}) {
    const request = { clientId: this.name, memberId: this.name, memberEpoch: this.memberEpoch, ...fields };
    // Only a client's log shows the message, and Brokerlab words it in its own way.
    const { errorMessage, ...response } = await this.#group.call(ConsumerGroupHeartbeat, request);
    if (response.errorCode !== ErrorCode.NONE) return response;
    this.memberEpoch = response.memberEpoch;
    this.assigned = response.assignment?.topicPartitions ?? this.assigned;
    return response;
  }

  joinOnce(topics: Topic[], fields = {}) {
    const subscribedTopicNames = topics.map(({ name }) => name);
    const whole = { memberEpoch: 0, rebalanceTimeoutMs: 60_000, subscribedTopicNames, topicPartitions: [] };
    return this.heartbeat({ ...whole, ...fields });
  }

  /** Joins, and heartbeats until the coordinator has an assignment that counts this member in. */
  async join(topics: Topic[], fields = {}): Promise<this> {
    // A coordinator that learned of a topic only after the join would spend an epoch on that.
    await settle(this.#group.stage);
    const { errorCode } = await this.joinOnce(topics, fields);
    if (errorCode !== ErrorCode.NONE) throw new Error(`${this.name} was refused with error ${errorCode}.`);
    const ask = async () => {
      await this.heartbeat();
      return this.#group.describeConsumers();
    };
    await this.#group.stage.until(ask, ({ groupEpoch, assignmentEpoch }) => groupEpoch === assignmentEpoch);
    await this.heartbeat();
    return this;
  }

  /** Reports that it owns just what it was last told. */
  confirm() {
    return this.heartbeat({ topicPartitions: this.assigned });
  }

  /** Heartbeats until it is told of this many partitions, and leaves them unconfirmed. */
  async untilTold(partitionCount: number) {
    await this.#group.stage.until(
      () => this.heartbeat(),
      () => this.partitionCount === partitionCount,
    );
    return { memberEpoch: this.memberEpoch, assigned: this.assigned };
  }

  leave(fields = {}) {
    return this.heartbeat({ memberEpoch: -1, ...fields });
  }

  commit(topic: Topic, offset: number, fields = {}) {
    const identity = { memberId: this.name, generationIdOrMemberEpoch: this.memberEpoch };
    return this.#group.commit(topic, offset, { ...identity, ...fields });
  }
}
