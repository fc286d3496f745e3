import { ADMIN_SETTINGS, type AdminSettings } from '../../../shared/settings/client.ts';
import { resolveSettings } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Metadata } from '../../protocol/messages/metadata.ts';
import { addressOf } from '../../protocol/transport.ts';
import { all, type Task } from '../../runtime/task.ts';
import { Admin } from '../admin/admin.ts';
import { Calls, type ClusterMetadata } from '../admin/calls.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError, expected } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { ClusterView } from '../network/cluster-view.ts';
import { listOffsets, type OffsetSpec } from '../network/list-offsets.ts';
import { Session } from '../network/session.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';

/** The way to a cluster. Both ends of a mirror have the same process. */
export interface End {
  readonly environment: ClientEnvironment;
  readonly settings: Overrides;
}

interface Leadership extends TopicPartition {
  readonly topicId: string;
  readonly leaderEpoch: number;
}

/** Whatever fails is tried again, so it is better to give up on a silent broker early. */
const PATIENCE = { 'request.timeout.ms': '15000', 'default.api.timeout.ms': '15000' };

/** One of the two clusters. */
export class Side {
  readonly session: Session<AdminSettings>;
  readonly admin: Admin;
  readonly calls: Calls;
  readonly view: ClusterView;
  #topics: string[] = [];

  constructor({ environment, settings }: End) {
    const overrides = { ...PATIENCE, ...settings };
    this.session = new Session(environment, resolveSettings('mirror', ADMIN_SETTINGS, overrides));
    this.admin = new Admin(environment, overrides);
    this.calls = new Calls(this.session);
    this.view = new ClusterView(this.session, () => this.#topics, false);
  }

  /** The topics whose leaders it keeps track of. */
  follow(topics: readonly string[]): void {
    this.#topics = [...new Set(topics)];
    this.view.refreshNow();
  }

  metadata(): Task<ClusterMetadata> {
    return this.calls.retrying('Listing the topics', () => this.calls.metadata(null));
  }

  leaderOf(partition: TopicPartition): BrokerLink | undefined {
    const link = this.session.brokers.byId(this.view.partition(partition)?.leaderId ?? -1);
    if (!link) this.view.requestRefresh();
    return link;
  }

  /** The link on which fetches are held, so that nothing else waits behind them. */
  fetchLane({ address }: BrokerLink): BrokerLink {
    return this.session.brokers.at(address, 'fetch');
  }

  /** Whether the connections to its leader are up, at the moment when some connection is lost. */
  isInTouch(partition: TopicPartition): boolean {
    const link = this.leaderOf(partition);
    return link?.state === 'ready' && this.fetchLane(link).state !== 'backing-off';
  }

  /** Whether one of these leader epochs is ahead of every broker's. One broker alone may only be stale. */
  *hasLost(known: readonly Leadership[]): Task<boolean> {
    const topics = [...new Set(known.map(({ topic }) => topic))];
    const glance = yield* this.calls.metadata(topics);
    const suspects = aheadOf(glance, known);
    if (suspects.length === 0) return false;
    const request = { topics: topics.map((name) => ({ name })), allowAutoTopicCreation: false };
    const links = glance.brokers.map((node) => this.session.brokers.at(addressOf(node)));
    const views = yield* all(links.map((link) => link.call(Metadata, request)));
    return views.reduce((left, view) => aheadOf(view, left), suspects).length > 0;
  }

  /** A view takes no older leader epoch, which is all that a cluster has after it went back in time. */
  *dropLostEpochs(): Task {
    const known = [...this.view.topics].flatMap(([topic, { topicId, partitions }]) =>
      partitions.map(({ partitionIndex: partition, leaderEpoch }) => ({
        topic,
        topicId,
        partition,
        leaderEpoch,
      })),
    );
    if (yield* this.hasLost(known)) this.view.forget();
  }

  /** One attempt, in which a partition that gives no answer does not hold up the others. */
  *offsets<P extends TopicPartition>(of: readonly P[], spec: OffsetSpec): Task<Map<P, number>> {
    const found = new Map<P, number>();
    const { view } = this;
    function* ask(link: BrokerLink, share: P[]): Task {
      const queries = share.map(({ topic, partition }) => {
        const currentLeaderEpoch = view.partition({ topic, partition })?.leaderEpoch ?? -1;
        return { topic, partition, spec, currentLeaderEpoch };
      });
      const answerFor = yield* attempt(listOffsets(link, queries, 'read_committed'));
      for (const partition of share) {
        try {
          if (answerFor instanceof ClientError) throw answerFor;
          found.set(partition, answerFor(partition).offset);
        } catch (error) {
          if (expected(error).retriable) view.requestRefresh();
        }
      }
    }
    const shares = [...Map.groupBy(of, (partition) => this.leaderOf(partition))];
    yield* all(shares.flatMap(([link, share]) => (link ? [ask(link, share)] : [])));
    return found;
  }
}

function aheadOf({ topics }: ClusterMetadata, known: readonly Leadership[]): Leadership[] {
  const epochs = new Map(
    topics.map(({ topicId, partitions }) => [
      topicId,
      new Map(partitions.map(({ partitionIndex, leaderEpoch }) => [partitionIndex, leaderEpoch])),
    ]),
  );
  return known.filter(
    ({ topicId, partition, leaderEpoch }) => leaderEpoch > (epochs.get(topicId)?.get(partition) ?? Infinity),
  );
}

/** Returns a refusal instead of throwing it. */
export function* attempt<T>(task: Task<T>): Task<T | ClientError> {
  try {
    return yield* task;
  } catch (error) {
    return expected(error);
  }
}

/** An id alone proves nothing: a snapshot's copy keeps it, and so do containers of one image. */
export function checkApart(source: ClusterMetadata, target: ClusterMetadata): void {
  const addresses = new Set(source.brokers.map(addressOf));
  if (source.clusterId === target.clusterId && target.brokers.some((node) => addresses.has(addressOf(node))))
    throw new UserError('The source and the target are the same cluster.');
}
