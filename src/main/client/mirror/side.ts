import { ADMIN_SETTINGS, type AdminSettings } from '../../../shared/settings/client.ts';
import { resolveSettings } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { addressOf } from '../../protocol/transport.ts';
import { all, type Task } from '../../runtime/task.ts';
import { Admin } from '../admin/admin.ts';
import { Calls, type ClusterMetadata } from '../admin/calls.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError, expected } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { ClusterView } from '../network/cluster-view.ts';
import { listOffsets, type IsolationLevel, type OffsetSpec } from '../network/list-offsets.ts';
import { Session } from '../network/session.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';

/** The way to a cluster. Both ends of a mirror have the same process. */
export interface End {
  readonly environment: ClientEnvironment;
  readonly settings: Overrides;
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

  /** One attempt, in which a partition that gives no answer does not hold up the others. */
  *offsets<P extends TopicPartition>(
    of: readonly P[],
    spec: OffsetSpec,
    isolation: IsolationLevel = 'read_committed',
  ): Task<Map<P, number>> {
    const found = new Map<P, number>();
    const { view } = this;
    function* ask(link: BrokerLink, share: P[]): Task {
      const queries = share.map(({ topic, partition }) => {
        const currentLeaderEpoch = view.partition({ topic, partition })?.leaderEpoch ?? -1;
        return { topic, partition, spec, currentLeaderEpoch };
      });
      const answerFor = yield* attempt(listOffsets(link, queries, isolation));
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
