import { ADMIN_SETTINGS, type AdminSettings } from '../../../shared/settings/client.ts';
import { resolveSettings } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError, hasCode } from '../errors.ts';
import type { BrokerNode } from '../network/brokers.ts';
import { commitOffsets, fetchOffsets, outsiderOf } from '../network/group-offsets.ts';
import {
  listOffsets,
  type IsolationLevel,
  type ListedOffset,
  type OffsetSpec,
} from '../network/list-offsets.ts';
import { Session } from '../network/session.ts';
import {
  comparePartitions,
  type PartitionOffset,
  type TopicPartition,
} from '../../../shared/topic-partition.ts';
import { Calls } from './calls.ts';
import * as configs from './configs.ts';
import * as groups from './groups.ts';
import * as partitions from './partitions.ts';
import * as topics from './topics.ts';

export interface ClusterDescription {
  readonly clusterId: string | null;
  /** The live ones. */
  readonly brokers: readonly BrokerNode[];
}

/**
 * Manages a cluster through the Kafka protocol. A call retries for default.api.timeout.ms, and throws the first
 * refusal as a `ClientError`. As with Kafka, a broker may learn of a change a moment after the call returns.
 */
export class Admin {
  readonly #session: Session<AdminSettings>;
  readonly #calls: Calls;

  constructor(environment: ClientEnvironment, overrides: Overrides) {
    this.#session = new Session(environment, resolveSettings('admin client', ADMIN_SETTINGS, overrides));
    this.#calls = new Calls(this.#session);
  }

  *describeCluster(): Task<ClusterDescription> {
    const { clusterId, brokers } = yield* this.#calls.retrying('Describing the cluster', () =>
      this.#calls.metadata([]),
    );
    return { clusterId, brokers: brokers.toSorted((a, b) => a.nodeId - b.nodeId) };
  }

  createTopics(newTopics: readonly topics.NewTopic[]): Task {
    return topics.createTopics(this.#calls, newTopics);
  }

  deleteTopics(names: readonly string[]): Task {
    return topics.deleteTopics(this.#calls, names);
  }

  listTopics(): Task<topics.TopicListing[]> {
    return topics.listTopics(this.#calls);
  }

  describeTopics(names: readonly string[]): Task<topics.TopicDescription[]> {
    return topics.describeTopics(this.#calls, names);
  }

  /** `count` is the new total, and `assignment` covers the new partitions alone. */
  createPartitions(topic: string, count: number, assignment?: topics.NewTopic['assignment']): Task {
    return topics.createPartitions(this.#calls, topic, count, assignment);
  }

  describeConfigs(resource: configs.ConfigResource): Task<configs.ConfigEntry[]> {
    return configs.describeConfigs(this.#calls, resource);
  }

  alterConfigs(resource: configs.ConfigResource, changes: configs.ConfigChanges): Task {
    return configs.alterConfigs(this.#calls, resource, changes);
  }

  listOffsets(
    of: readonly TopicPartition[],
    spec: OffsetSpec,
    isolationLevel: IsolationLevel = 'read_uncommitted',
  ): Task<ListedOffset[]> {
    return this.#calls.toLeaders('Listing the offsets', of, (link, share) =>
      listOffsets(
        link,
        share.map((partition) => ({ ...partition, spec })),
        isolationLevel,
      ),
    );
  }

  /** Deletes what lies before each offset, or everything for -1. Returns where the logs now start. */
  deleteRecords(before: readonly PartitionOffset[]): Task<PartitionOffset[]> {
    return partitions.deleteRecords(this.#calls, before);
  }

  /** In every partition that needs it, if none are named. */
  electLeaders(
    type: partitions.ElectionType,
    of?: readonly TopicPartition[],
  ): Task<partitions.ElectionResult[]> {
    return partitions.electLeaders(this.#calls, type, of);
  }

  alterReassignments(goals: readonly partitions.ReassignmentGoal[]): Task {
    return partitions.alterReassignments(this.#calls, goals);
  }

  listReassignments(): Task<partitions.Reassignment[]> {
    return partitions.listReassignments(this.#calls);
  }

  listGroups(): Task<groups.GroupListing[]> {
    return groups.listGroups(this.#calls);
  }

  describeGroup(groupId: string): Task<groups.GroupDescription> {
    return groups.describeGroup(this.#calls, groupId);
  }

  deleteGroup(groupId: string): Task {
    return groups.deleteGroup(this.#calls, groupId);
  }

  *listGroupOffsets(groupId: string): Task<PartitionOffset[]> {
    const offsets = yield* this.#calls.toCoordinator(groupId, 'Fetching the offsets', (coordinator) =>
      fetchOffsets(coordinator, groupId, undefined, false),
    );
    return offsets.sort(comparePartitions);
  }

  *alterGroupOffsets(groupId: string, offsets: readonly PartitionOffset[]): Task {
    try {
      yield* this.#calls.toCoordinator(groupId, 'Changing the offsets', (coordinator) =>
        commitOffsets(coordinator, outsiderOf(groupId), offsets),
      );
    } catch (error) {
      if (!hasCode(error, 'UNKNOWN_MEMBER_ID')) throw error;
      throw new ClientError(
        'NON_EMPTY_GROUP',
        `The offsets of the group ${groupId} cannot be changed while it has members.`,
      );
    }
  }

  deleteGroupOffsets(groupId: string, of: readonly TopicPartition[]): Task {
    return groups.deleteGroupOffsets(this.#calls, groupId, of);
  }

  close(): void {
    this.#session.close();
  }
}
