import type { ResponseOf } from '../../../protocol/api.ts';
import type { JoinGroup } from '../../../protocol/messages/join-group.ts';
import { until } from '../../../runtime/signal.ts';
import type { Task } from '../../../runtime/task.ts';
import { ClientError } from '../../errors.ts';
import type { ConsumerContext } from '../context.ts';
import { assignorNamed, decodeSubscriber, encodeAssignment } from './classic-protocol.ts';

/** The one member of a classic group that assigns the partitions, and notices when there are more. */
export class ClassicLeader {
  readonly #context: ConsumerContext;
  #assignedFrom: ReadonlyMap<string, number> | undefined;

  constructor(context: ConsumerContext) {
    this.#context = context;
  }

  /** A topic of the group has appeared, grown or gone since the assignment. */
  get isOutdated(): boolean {
    const { topics } = this.#context.view;
    return (
      this.#assignedFrom
        ?.entries()
        .some(([topic, count]) => (topics.get(topic)?.partitionCount ?? 0) !== count) ?? false
    );
  }

  resign(): void {
    this.#assignedFrom = undefined;
    this.#context.subscription.groupTopics = [];
  }

  *assign(joined: ResponseOf<typeof JoinGroup>): Task<{ memberId: string; assignment: Buffer }[]> {
    const assignor = joined.protocolName ?? '';
    const members = joined.members.map((member) => decodeSubscriber(assignor, member));
    const counts = yield* this.#countPartitions([...new Set(members.flatMap(({ topics }) => topics))]);
    this.#assignedFrom = counts;
    // A static leader that has restarted finds the assignment made, and only takes up the watch (KIP-814).
    if (joined.skipAssignment) return [];
    const assignment = assignorNamed(assignor)(
      members,
      new Map([...counts].filter(([, count]) => count > 0)),
    );
    return [...assignment].map(([memberId, partitions]) => ({
      memberId,
      assignment: encodeAssignment(partitions),
    }));
  }

  *#countPartitions(topics: readonly string[]): Task<Map<string, number>> {
    const { session, view, subscription } = this.#context;
    subscription.groupTopics = topics;
    // An answer about all topics does not mention those that are missing.
    const before = view.topics;
    const isKnown = (): boolean =>
      topics.every((topic) => view.topics.has(topic)) || (subscription.isPattern && view.topics !== before);
    if (!isKnown()) view.refreshNow();
    if (!(yield* until(session.process, [view.changed], isKnown, session.settings['request.timeout.ms'])))
      throw new ClientError('TIMED_OUT', "No broker described the group's topics.", true);
    return new Map(topics.map((topic) => [topic, view.topics.get(topic)?.partitionCount ?? 0]));
  }
}
