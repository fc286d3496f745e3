import { computed, reactive, ref } from 'vue';

export const PAGE_SIZE = 100;

/** One page of a list, so that a long one never weighs on the screen. */
export function usePage<Item>(all: () => readonly Item[]): {
  start: number;
  readonly total: number;
  readonly items: Item[];
} {
  const list = computed(all);
  const wanted = ref(0);
  const start = computed({
    get: () => (wanted.value < list.value.length ? wanted.value : 0),
    set: (index) => (wanted.value = index),
  });
  const items = computed(() => list.value.slice(start.value, start.value + PAGE_SIZE));
  return reactive({ start, total: computed(() => list.value.length), items });
}
