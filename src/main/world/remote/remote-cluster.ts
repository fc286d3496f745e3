import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import type { BrokerStatus, ClusterStatus, TopicStatus } from '../../../shared/cluster/status.ts';
import type { RemoteStatus } from '../../../shared/connections/connection.ts';
import type { PartitionRange, RecordCount } from '../../../shared/records.ts';
import { ADMIN_SETTINGS } from '../../../shared/settings/client.ts';
import { resolveSettings } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Admin } from '../../client/admin/admin.ts';
import { Calls, type ClusterMetadata } from '../../client/admin/calls.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import { Session } from '../../client/network/session.ts';
import { addressOf, type KafkaDial } from '../../protocol/transport.ts';
import type { Process } from '../../runtime/process.ts';
import type { Task } from '../../runtime/task.ts';
import type { LagSource } from '../groups/lag.ts';
import type { KafkaCluster } from '../context.ts';
import { Gaps } from './gaps.ts';
import { GroupSurvey } from './group-survey.ts';
import { TopicSurvey } from './topic-survey.ts';

export type Endpoint = Pick<KafkaCluster, 'bootstrapServers' | 'dialFrom'>;

/** A person is waiting, but the cluster may be far away. */
export const REMOTE_TIMEOUTS: Overrides = {
  'default.api.timeout.ms': '10000',
  'socket.connection.setup.timeout.ms': '5000',
};

/** A real cluster as it was last seen through Kafka's requests. */
export class RemoteCluster implements KafkaCluster, LagSource {
  readonly bootstrapServers: string;
  readonly dialFrom: (process: Process) => KafkaDial;
  readonly session: Session;
  readonly calls: Calls;
  readonly topicSurvey: TopicSurvey;
  readonly #groupSurvey: GroupSurvey;
  #brokers: BrokerStatus[] = [];
  #identity = { clusterId: '', controllerId: -1 };
  #standing: RemoteStatus = { seenAtMs: 0, failure: null, gaps: [], unreadGroups: 0 };

  constructor(endpoint: Endpoint, environment: ClientEnvironment) {
    this.bootstrapServers = endpoint.bootstrapServers;
    this.dialFrom = (process) => endpoint.dialFrom(process);
    const settings = {
      ...REMOTE_TIMEOUTS,
      'request.timeout.ms': '10000',
      'bootstrap.servers': endpoint.bootstrapServers,
      'client.id': 'brokerlab',
    };
    const session = new Session(environment, resolveSettings('admin client', ADMIN_SETTINGS, settings));
    this.session = session;
    this.calls = new Calls(session);
    this.topicSurvey = new TopicSurvey(session, this.calls);
    this.#groupSurvey = new GroupSurvey(new Admin(environment, settings));
  }

  get standing(): RemoteStatus {
    return this.#standing;
  }

  /** Throws if no broker answers. The last picture then stays. */
  *look(urgentGroups: readonly string[]): Task {
    const gaps = new Gaps();
    let metadata: ClusterMetadata;
    try {
      metadata = yield* this.calls.retrying('Describing the cluster', () => this.calls.metadata(null));
    } catch (error) {
      if (error instanceof UserError) this.#standing = { ...this.#standing, failure: error.message };
      throw error;
    }
    // Commits first, so that none lies beyond the end of the log that it is shown with.
    yield* gaps.try(this.#groupSurvey.look(urgentGroups, this.session.process.nowMs(), gaps));
    yield* this.topicSurvey.look(metadata, gaps);
    this.#identity = { clusterId: metadata.clusterId ?? '', controllerId: metadata.controllerId };
    this.#brokers = metadata.brokers
      .toSorted((a, b) => a.nodeId - b.nodeId)
      .map((broker) => ({
        id: broker.nodeId,
        rack: broker.rack ?? '',
        address: addressOf(broker),
        state: 'running',
        fenced: false,
        crossRackBytes: { toConsumers: 0, toFollowers: 0 },
      }));
    const seenAtMs = this.session.process.wallMs();
    this.#standing = {
      seenAtMs,
      failure: null,
      gaps: gaps.messages,
      unreadGroups: this.#groupSurvey.unreadCount,
    };
  }

  topic(name: string): TopicStatus | undefined {
    return this.topicSurvey.topics.get(name);
  }

  status(): ClusterStatus {
    return {
      clusterId: this.#identity.clusterId,
      combined: false,
      // Under KRaft this is any broker that passes changes on to the controller.
      controller: { id: this.#identity.controllerId, epoch: -1 },
      bootstrapServers: this.bootstrapServers,
      overrides: {},
      brokers: this.#brokers,
      topics: [...this.topicSurvey.topics.values()],
      deletions: [],
      faults: [],
    };
  }

  groups(): GroupStatus[] {
    return this.#groupSurvey.groups;
  }

  countRecords(ranges: readonly (PartitionRange & { topic: string })[]): RecordCount[] {
    return ranges.map(({ topic, partition, startOffset = 0, endOffset = Infinity }) => {
      const { logStartOffset, highWatermark = 0 } = this.topic(topic)?.partitions[partition] ?? {};
      if (logStartOffset === undefined) return { records: 0, unstableOffsets: 0, state: 'unreadable' };
      const records = Math.max(0, Math.min(endOffset, highWatermark) - Math.max(startOffset, logStartOffset));
      return { records, unstableOffsets: 0, state: records > 0 ? 'offsets' : 'exact' };
    });
  }
}
