import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';

export type ScreenName =
  'stage' | 'topics' | 'producers' | 'consumers' | 'ledger' | 'metadata' | 'mirrors' | 'labs';

/** The page is served under a path that it does not know, so its own places live in the hash. */
export function hrefOf(screen: ScreenName, ...rest: (string | number)[]): string {
  return `#${new URLSearchParams([screen, ...rest].map((part) => ['at', String(part)]))}`;
}

export const useRoute = defineStore('route', () => {
  const hash = ref(location.hash);
  useEventListener('hashchange', () => (hash.value = location.hash));

  const parts = computed(() => new URLSearchParams(hash.value.slice(1)).getAll('at'));
  const screen = computed(() => parts.value[0] ?? 'stage');
  /** What the screen is showing, such as a topic and then its tab. */
  const path = computed(() => parts.value.slice(1));

  function go(...place: Parameters<typeof hrefOf>): void {
    hash.value = location.hash = hrefOf(...place);
  }

  return { screen, path, go };
});
