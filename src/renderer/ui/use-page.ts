import { computed, reactive, ref, type Ref } from 'vue';

export const PAGE_SIZE = 100;

/** The index of a page's first item. It goes back to 0 while the list is too short for it. */
export function usePageStart(total: () => number, initial = 0): Ref<number> {
  const wanted = ref(initial);
  return computed({
    get: () => (wanted.value < total() ? wanted.value : 0),
    set: (index) => (wanted.value = index),
  });
}

/** One page of a list, so that a long one never weighs on the screen. */
export function usePage<Item>(all: () => readonly Item[]): {
  start: number;
  readonly total: number;
  readonly items: Item[];
} {
  const list = computed(all);
  const start = usePageStart(() => list.value.length);
  const items = computed(() => list.value.slice(start.value, start.value + PAGE_SIZE));
  return reactive({ start, total: computed(() => list.value.length), items });
}
