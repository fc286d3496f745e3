import { onScopeDispose, shallowReactive, watch } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { Failure, Outcome } from '../../shared/outcome.ts';
import { useWorkbench } from './store.ts';

export interface Query<T> {
  /** The last answer, which stays while the next is on its way. */
  value: T | undefined;
  failure: Failure | undefined;
}

/** Asks again whenever the input or the revision changes. */
export function useQuery<M extends Method>(
  method: M,
  input: () => Input<M>,
  revision?: () => string | number | undefined,
): Readonly<Query<Results[M]>> {
  const workbench = useWorkbench();
  return useAnswer(
    () => [input(), revision?.()],
    () => workbench.ask(method, input()),
  );
}

/** Asks again whenever the question's JSON changes, with one at a time in flight. */
export function useAnswer<T>(question: () => unknown, ask: () => Promise<Outcome<T>>): Readonly<Query<T>> {
  const workbench = useWorkbench();
  const query = shallowReactive<Query<T>>({ value: undefined, failure: undefined });
  let stale = false;
  let asking = false;

  async function refresh(): Promise<void> {
    stale = true;
    while (stale && !asking) {
      [stale, asking] = [false, true];
      const outcome = await ask();
      asking = false;
      if (outcome.ok) query.value = outcome.value;
      query.failure = outcome.ok ? undefined : outcome.failure;
    }
  }

  watch(() => JSON.stringify(question()), refresh, { immediate: true });
  // A break in the connection fails the question that was in flight.
  watch(
    () => workbench.status,
    (status) => status === 'open' && query.failure && refresh(),
  );
  onScopeDispose(() => (stale = false));
  return query;
}
