import type { Task } from '../../../runtime/task.ts';
import { Coordinator } from '../../network/coordinator.ts';
import { AutoCommit } from '../auto-commit.ts';
import { Commits } from '../commits.ts';
import type { ConsumerContext } from '../context.ts';
import { ClassicMembership } from './classic-membership.ts';
import { ConsumerMembership } from './consumer-membership.ts';
import { Handover } from './handover.ts';
import type { Membership } from './membership.ts';

/** All that a consumer has only with a group.id. One that assigns its own partitions uses just the commits. */
export class Group {
  readonly coordinator: Coordinator;
  readonly commits: Commits;
  readonly autoCommit: AutoCommit | undefined;
  readonly #context: ConsumerContext;
  readonly #membership: Membership;
  readonly #handover: Handover;

  constructor(context: ConsumerContext) {
    const { settings } = context.session;
    const Protocol = settings['group.protocol'] === 'classic' ? ClassicMembership : ConsumerMembership;
    this.#context = context;
    this.coordinator = new Coordinator(context.session, 'group', settings['group.id']);
    this.#membership = new Protocol(context, this.coordinator);
    this.commits = new Commits(context, this.coordinator, this.#membership);
    this.autoCommit = settings['enable.auto.commit'] ? new AutoCommit(context, this.commits) : undefined;
    this.#handover = new Handover(context, this.autoCommit);
  }

  /** The group's part of a poll. Returns false if no records may be handed over for now. */
  *poll(): Task<boolean> {
    this.commits.runCallbacks();
    if (this.#context.subscription.isActive) yield* this.#membership.advance(this.#handover);
    if (this.#handover.isCommitting) return false;
    this.autoCommit?.commitIfDue('poll');
    return true;
  }

  *leave(timeoutMs: number): Task {
    const { session, subscription, assignment } = this.#context;
    const deadlineMs = session.process.nowMs() + timeoutMs;
    const remainingMs = (): number => Math.max(0, deadlineMs - session.process.nowMs());
    yield* this.autoCommit?.commitAndWait('close', timeoutMs) ?? [];
    yield* this.commits.awaitPending(remainingMs());
    this.commits.runCallbacks();
    if (!subscription.isActive) return;
    if (this.#membership.metadata.generation < 0) yield* this.#handover.loseAll();
    else yield* this.#handover.revoke(assignment.partitions);
    yield* this.#membership.leave('close', remainingMs());
  }
}
