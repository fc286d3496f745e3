<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useId, useTemplateRef } from 'vue';
import MetadataRow from './MetadataRow.vue';
import type { Row } from './rows.ts';
import { useMetadata } from './store.ts';
import { t } from './words.ts';

const { rows, selected } = defineProps<{ rows: readonly Row[]; selected: Row }>();

const ROW_PX = 26;
const PAGE_ROWS = 15;

const metadata = useMetadata();
const id = useId();
const scroller = useTemplateRef('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count: rows.length,
    getScrollElement: () => scroller.value,
    estimateSize: () => ROW_PX,
    overscan: 8,
  })),
);
const at = computed(() => rows.indexOf(selected));
/** The selected row is drawn even out of view, since the focus rests on it. */
const drawn = computed(() => {
  const indexes = new Set([...virtualizer.value.getVirtualItems().map(({ index }) => index), at.value]);
  return [...indexes]
    .sort((a, b) => a - b)
    .flatMap((index) => (rows[index] ? [{ index, row: rows[index] }] : []));
});

function select(index: number): void {
  const row = rows[Math.min(Math.max(index, 0), rows.length - 1)];
  if (!row) return;
  metadata.selectedKey = row.key;
  virtualizer.value.scrollToIndex(rows.indexOf(row));
}

function toggle({ key, isOpen }: Row): void {
  metadata.selectedKey = key;
  if (isOpen !== undefined) metadata.toggled.set(key, !isOpen);
}

function stepOut(): void {
  if (selected.isOpen) toggle(selected);
  else if (selected.level > 1) select(rows.findIndex(({ key }) => key === selected.parentKey));
}

const KEYS: Record<string, () => unknown> = {
  ArrowDown: () => select(at.value + 1),
  ArrowUp: () => select(at.value - 1),
  PageDown: () => select(at.value + PAGE_ROWS),
  PageUp: () => select(at.value - PAGE_ROWS),
  Home: () => select(0),
  End: () => select(Infinity),
  ArrowRight: () => (selected.isOpen ? select(at.value + 1) : toggle(selected)),
  ArrowLeft: stepOut,
  Enter: () => toggle(selected),
};

function onKey(event: KeyboardEvent): void {
  const act = KEYS[event.key];
  if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
}
</script>

<template>
  <div
    ref="scroller"
    class="tree"
    role="tree"
    tabindex="0"
    :aria-label="t.title"
    :aria-activedescendant="`${id}-${at}`"
    @keydown="onKey"
  >
    <div class="rows" role="none" :style="{ height: `${rows.length * ROW_PX}px` }">
      <MetadataRow
        v-for="{ index, row } in drawn"
        :id="`${id}-${index}`"
        :key="row.key"
        :row
        :aria-selected="index === at"
        :style="{ top: `${index * ROW_PX}px`, height: `${ROW_PX}px` }"
        @click="toggle(row)"
      />
    </div>
  </div>
</template>

<style scoped>
.tree {
  padding-block: 4px;
  overflow: auto;
  outline: 0;
}
.rows {
  position: relative;
}
.rows > * {
  position: absolute;
  inset-inline: 0;
}
.tree:focus-visible [aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
