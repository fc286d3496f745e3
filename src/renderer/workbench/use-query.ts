import { onScopeDispose, shallowReactive, watch } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { Failure } from '../../shared/outcome.ts';
import { useWorkbench } from './store.ts';

export interface Query<T> {
  /** The last answer, which stays while the next is on its way. */
  value: T | undefined;
  failure: Failure | undefined;
}

/** Asks again whenever the input or the revision changes, with one question at a time in flight. */
export function useQuery<M extends Method>(
  method: M,
  input: () => Input<M>,
  revision?: () => string | number | undefined,
): Readonly<Query<Results[M]>> {
  const workbench = useWorkbench();
  const query = shallowReactive<Query<Results[M]>>({ value: undefined, failure: undefined });
  let stale = false;
  let asking = false;

  async function refresh(): Promise<void> {
    stale = true;
    while (stale && !asking) {
      [stale, asking] = [false, true];
      const outcome = await workbench.ask(method, input());
      asking = false;
      if (outcome.ok) query.value = outcome.value;
      query.failure = outcome.ok ? undefined : outcome.failure;
    }
  }

  watch(() => JSON.stringify([input(), revision?.()]), refresh, { immediate: true });
  // A break in the connection fails the question that was in flight.
  watch(
    () => workbench.status,
    (status) => status === 'open' && query.failure && refresh(),
  );
  onScopeDispose(() => (stale = false));
  return query;
}
