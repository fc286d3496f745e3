import type { ConsumerSettings } from '../../../shared/settings/consumer.ts';
import type { ClusterView } from '../network/cluster-view.ts';
import type { Session } from '../network/session.ts';
import type { Assignment } from './assignment.ts';
import type { PollLoop } from './poll-loop.ts';
import type { Subscription } from './subscription.ts';

/** What the parts of one consumer share. */
export interface ConsumerContext {
  readonly session: Session<ConsumerSettings>;
  readonly view: ClusterView;
  readonly subscription: Subscription;
  readonly assignment: Assignment;
  readonly loop: PollLoop;
}
