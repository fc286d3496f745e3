import { ConsumerGroupDescribe } from '../../../src/main/protocol/messages/consumer-group-describe.ts';
import { DeleteGroups } from '../../../src/main/protocol/messages/delete-groups.ts';
import { DescribeGroups } from '../../../src/main/protocol/messages/describe-groups.ts';
import { ListGroups } from '../../../src/main/protocol/messages/list-groups.ts';
import { OffsetCommit } from '../../../src/main/protocol/messages/offset-commit.ts';
import { OffsetDelete } from '../../../src/main/protocol/messages/offset-delete.ts';
import { OffsetFetch } from '../../../src/main/protocol/messages/offset-fetch.ts';
import type { Stage } from '../support/stage.ts';
import { findCoordinator, GROUP_KEY } from './coordinator.ts';
import { Topic } from './topic.ts';

/** A group of either protocol, as an admin client or a consumer without membership sees it. */
export class Group {
  readonly stage: Stage;
  readonly groupId: string;
  coordinator = -1;

  constructor(stage: Stage, groupId: string) {
    this.stage = stage;
    this.groupId = groupId;
  }

  async locate(): Promise<this> {
    const probe = (broker: number) => this.describe({ broker });
    this.coordinator = await findCoordinator(this.stage, GROUP_KEY, this.groupId, probe);
    return this;
  }

  /** Sends a request about this group, to its coordinator unless the fields name a `broker`. */
  call(api, { broker = this.coordinator, clientId, ...fields }) {
    return this.stage.call(broker, api, { groupId: this.groupId, ...fields }, { clientId });
  }

  async describe(fields = {}) {
    return (await this.call(DescribeGroups, { groups: [this.groupId], ...fields })).groups[0];
  }

  async describeConsumers(fields = {}) {
    const request = { groupIds: [this.groupId], includeAuthorizedOperations: false, ...fields };
    return (await this.call(ConsumerGroupDescribe, request)).groups[0];
  }

  /** Kafka describes only what it has replicated, and answers a join without waiting for that. */
  untilState(state: string, memberCount: number) {
    return this.stage.until(
      () => this.describe(),
      ({ groupState, members }) => groupState === state && members.length === memberCount,
    );
  }

  /** Its entry in ListGroups, or null. */
  async listed(fields = {}) {
    const { groups } = await this.call(ListGroups, fields);
    return groups.find(({ groupId }) => groupId === this.groupId) ?? null;
  }

  /** The fields hold those of the request and of its one partition alike. */
  async commit(topic: Topic, committedOffset: number, { partition = 0, ...fields } = {}) {
    const partitions = [{ partitionIndex: partition, committedOffset, committedMetadata: '', ...fields }];
    const response = await this.call(OffsetCommit, { topics: [{ name: topic.name, partitions }], ...fields });
    return response.topics[0].partitions[0];
  }

  /** A null topic asks for all. The answer has one shape in every version. */
  async offsets(topic: Topic | null, { partitionIndexes = [0], ...fields } = {}) {
    const topics = topic && [{ name: topic.name, partitionIndexes }];
    const groups = [{ groupId: this.groupId, topics, ...fields }];
    const response = await this.call(OffsetFetch, { topics, groups, ...fields });
    const found = response.groups[0] ?? response;
    return { errorCode: found.errorCode, topics: found.topics };
  }

  async committed(topic: Topic): Promise<number> {
    return (await this.offsets(topic)).topics[0]?.partitions[0].committedOffset;
  }

  async delete(fields = {}) {
    return (await this.call(DeleteGroups, { groupsNames: [this.groupId], ...fields })).results[0];
  }

  deleteOffset(topic: Topic, { partition = 0, ...fields } = {}) {
    const topics = [{ name: topic.name, partitions: [{ partitionIndex: partition }] }];
    return this.call(OffsetDelete, { topics, ...fields });
  }
}

export function findGroup(stage: Stage, name = 'billing'): Promise<Group> {
  return new Group(stage, stage.name(name)).locate();
}
