import { shallowReactive, watch, type WatchSource } from 'vue';

export interface Latest<T> {
  /** Both are undefined while the answer is on its way. */
  value: T | undefined;
  error: string | undefined;
}

/** Asks again whenever the question changes. Only the last answer counts. */
export function useLatest<T>(
  question: WatchSource[],
  ask: (isLast: () => boolean) => Promise<T | undefined> | undefined,
): Readonly<Latest<T>> {
  const latest = shallowReactive<Latest<T>>({ value: undefined, error: undefined });
  watch(
    question,
    async (_now, _before, onCleanup) => {
      let isLast = true;
      onCleanup(() => (isLast = false));
      latest.value = latest.error = undefined;
      try {
        const answer = await ask(() => isLast);
        if (isLast) latest.value = answer;
      } catch (error) {
        if (isLast) latest.error = (error as Error).message;
      }
    },
    { immediate: true },
  );
  return latest;
}
