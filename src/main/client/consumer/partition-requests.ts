import { start, type Task } from '../../runtime/task.ts';
import { expected } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import type { AssignedPartition } from './assigned-partition.ts';
import type { ConsumerContext } from './context.ts';

/** Applies a response to one partition, or throws that partition's error. */
export type ApplyAnswer = (state: AssignedPartition) => void;

/** Whether a request may start for the partition. If it is backing off, the loop is woken when that ends. */
export function isFree({ session, loop }: ConsumerContext, state: AssignedPartition): boolean {
  if (state.request || state.error) return false;
  if (state.retryAtMs <= session.process.nowMs()) return true;
  loop.wakeBy(state.retryAtMs);
  return false;
}

/** Asks for metadata if there is no leader to be had. */
export function leaderLinkOf(
  { session, view }: ConsumerContext,
  state: AssignedPartition,
): BrokerLink | undefined {
  const link = session.brokers.byId(view.partition(state)?.leaderId ?? -1);
  if (!link) view.requestRefresh();
  return link;
}

/** Runs a request in the background. Its answer counts only for the partitions that have not moved on. */
export function requestFor(
  context: ConsumerContext,
  states: readonly AssignedPartition[],
  request: Task<ApplyAnswer>,
): void {
  const { session, view, loop } = context;
  for (const state of states) state.request = request;
  const finish = (apply: ApplyAnswer): void => {
    for (const state of states.filter((state) => state.request === request)) {
      state.request = undefined;
      try {
        apply(state);
      } catch (thrown) {
        const error = expected(thrown);
        state.retryAtMs = session.process.nowMs() + session.backoffMs(1);
        if (error.retriable) view.requestRefresh();
        else state.error = error;
      }
    }
    loop.wake();
  };
  start(request, finish, (error) =>
    finish(() => {
      throw error;
    }),
  );
}
