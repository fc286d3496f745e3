<script setup lang="ts" generic="Item">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useTemplateRef } from 'vue';

/** Draws only the rows in view. It scrolls by itself, so it needs a bounded height. */
const { items, rowHeightPx } = defineProps<{
  label: string;
  items: readonly Item[];
  rowHeightPx: number;
  /** Keeps a row's elements, and so its focus, while rows come and go around it. */
  keyOf?: (item: Item) => string | number;
}>();
defineSlots<{ default(row: { item: Item; index: number }): unknown }>();

const scroller = useTemplateRef('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count: items.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => rowHeightPx,
    overscan: 8,
  })),
);
const rows = computed(() =>
  virtualizer.value.getVirtualItems().flatMap(({ index, start }) => {
    const item = items[index];
    return item === undefined ? [] : [{ item, index, start }];
  }),
);

defineExpose({ scrollToIndex: (index: number) => virtualizer.value.scrollToIndex(index) });
</script>

<template>
  <div ref="scroller" class="scroller" tabindex="0" role="group" :aria-label="label">
    <ul :style="{ height: `${items.length * rowHeightPx}px` }">
      <li
        v-for="{ item, index, start } in rows"
        :key="keyOf?.(item) ?? index"
        :aria-posinset="index + 1"
        :aria-setsize="items.length"
        :style="{ top: `${start}px`, height: `${rowHeightPx}px` }"
      >
        <slot :item :index />
      </li>
    </ul>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  overflow-y: auto;
  outline-offset: -2px;
}
ul {
  position: relative;
}
li {
  position: absolute;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  width: 100%;
}
</style>
