import type { AdminSettings } from '../../../shared/settings/client.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { Metadata } from '../../protocol/messages/metadata.ts';
import { all, type Task } from '../../runtime/task.ts';
import { check, ClientError } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import type { PartitionView } from '../network/cluster-view.ts';
import { Coordinator } from '../network/coordinator.ts';
import type { Session } from '../network/session.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';

export type ClusterMetadata = ResponseOf<typeof Metadata>;

/** The ways to the broker that a request must go to. Each attempt looks afresh, so nothing here goes stale. */
export class Calls {
  readonly #session: Session<AdminSettings>;

  constructor(session: Session<AdminSettings>) {
    this.#session = session;
  }

  /** How long a broker may take over a change. It is less than we wait, so that its answer still reaches us. */
  get timeoutMs(): number {
    const { settings } = this.#session;
    return Math.floor(0.9 * Math.min(settings['request.timeout.ms'], settings['default.api.timeout.ms']));
  }

  /** Errors about what the caller named are final here, although a producer or consumer would wait them out. */
  retrying<T>(subject: string, attempt: () => Task<T>): Task<T> {
    return this.#session.retrying(subject, this.#session.settings['default.api.timeout.ms'], function* () {
      try {
        return yield* attempt();
      } catch (error) {
        throw error instanceof ClientError && error.code === 'UNKNOWN_TOPIC_OR_PARTITION'
          ? new ClientError(error.code, error.message)
          : error;
      }
    });
  }

  /** One attempt. Null asks about every topic. */
  *metadata(topics: readonly string[] | null): Task<ClusterMetadata> {
    const { brokers } = this.#session;
    const request = { topics: topics && topics.map((name) => ({ name })), allowAutoTopicCreation: false };
    const response = yield* brokers.leastLoaded().call(Metadata, request);
    if (response.brokers.length === 0)
      throw new ClientError('BROKER_NOT_AVAILABLE', 'The cluster has no live broker yet.', true);
    brokers.update(response.brokers);
    return response;
  }

  /** With no id it asks any broker. Each passes on to the controller what is the controller's to decide. */
  toBroker<A extends Api, T>(
    api: A,
    request: RequestDraftOf<A>,
    read: (response: ResponseOf<A>) => T,
    brokerId?: number,
  ): Task<T> {
    return this.retrying(api.name, () => this.#askBroker(api, request, read, brokerId));
  }

  toCoordinator<T>(
    groupId: string,
    subject: string,
    attempt: (coordinator: Coordinator) => Task<T>,
  ): Task<T> {
    const coordinator = new Coordinator(this.#session, 'group', groupId);
    return this.retrying(subject, () => attempt(coordinator));
  }

  /** Sends each leader its share. The results are in the order of the partitions. */
  toLeaders<P extends TopicPartition, T>(
    subject: string,
    partitions: readonly P[],
    ask: AskLeader<P, T>,
  ): Task<T[]> {
    return this.retrying(subject, () => this.#askLeaders(partitions, ask));
  }

  *#askBroker<A extends Api, T>(
    api: A,
    request: RequestDraftOf<A>,
    read: (response: ResponseOf<A>) => T,
    brokerId: number | undefined,
  ): Task<T> {
    if (brokerId !== undefined) yield* this.metadata([]);
    const link = brokerId === undefined ? this.#session.brokers.leastLoaded() : this.#linkTo(brokerId);
    return read(yield* link.call(api, request));
  }

  *#askLeaders<P extends TopicPartition, T>(partitions: readonly P[], ask: AskLeader<P, T>): Task<T[]> {
    const metadata = yield* this.metadata([...new Set(partitions.map(({ topic }) => topic))]);
    const leaderOf = leadersIn(metadata);
    const led = partitions.map((partition) => ({ partition, leader: leaderOf(partition) }));
    const shares = [...Map.groupBy(led, ({ leader }) => leader.leaderId)];
    const answers = yield* all(
      shares.map(([leaderId, share]) =>
        ask(
          this.#linkTo(leaderId),
          share.map(({ partition, leader }) => ({ ...partition, currentLeaderEpoch: leader.leaderEpoch })),
        ),
      ),
    );
    const answersByLeader = new Map(shares.map(([leaderId], index) => [leaderId, answers[index]]));
    return led.flatMap(({ partition, leader }) => answersByLeader.get(leader.leaderId)?.(partition) ?? []);
  }

  #linkTo(brokerId: number): BrokerLink {
    const link = this.#session.brokers.byId(brokerId);
    if (link) return link;
    throw new ClientError('BROKER_NOT_AVAILABLE', `Broker ${brokerId} is not among the live brokers.`, true);
  }
}

type AskLeader<P, T> = (
  link: BrokerLink,
  share: (P & { currentLeaderEpoch: number })[],
) => Task<(partition: P) => T>;

function leadersIn({ topics }: ClusterMetadata): (partition: TopicPartition) => PartitionView {
  const views = new Map<string, PartitionView>();
  for (const topic of topics) {
    check(topic, `Looking up the topic ${topic.name}`);
    for (const view of topic.partitions)
      views.set(partitionName({ topic: topic.name ?? '', partition: view.partitionIndex }), view);
  }
  return (partition) => {
    const name = partitionName(partition);
    const leader = views.get(name);
    if (!leader) throw new ClientError('UNKNOWN_TOPIC_OR_PARTITION', `There is no partition ${name}.`);
    if (leader.leaderId < 0) throw new ClientError('LEADER_NOT_AVAILABLE', `${name} has no leader.`, true);
    return leader;
  };
}
