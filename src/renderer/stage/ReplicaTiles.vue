<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import { hrefOf } from '../shell/route.ts';
import FoldedTile from './FoldedTile.vue';
import ReplicaTile from './ReplicaTile.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

const GAP_PX = 4;

const { brokerId } = defineProps<{ brokerId: number }>();

const stage = useStage();
const tiles = computed(() => stage.plan.tiles.get(brokerId) ?? []);

useResizeObserver(
  useTemplateRef('list'),
  ([entry]) => (stage.tilesWidthPx = (entry?.contentRect.width ?? 0) + GAP_PX),
);
</script>

<template>
  <ul
    ref="list"
    class="number"
    :class="stage.plan.size"
    :style="{ '--columns': stage.plan.columns, '--row': `${stage.plan.rowPx}px` }"
    :aria-label="t.replicasOn(brokerId)"
  >
    <li v-for="tile in tiles" :key="tile.key" :aria-hidden="tile.type === 'gap' || undefined">
      <ReplicaTile
        v-if="tile.type === 'replica'"
        class="tile"
        :topic="tile.topic.name"
        :broker-id
        :replica="tile.replica"
      />
      <FoldedTile v-else-if="tile.type === 'folded'" class="tile" :broker-id :holding="tile.holding" />
      <a
        v-else-if="tile.type === 'more'"
        class="tile link more"
        :href="tile.topic ? hrefOf('topics', tile.topic.name, 'partitions') : hrefOf('topics')"
      >
        {{ t.more(tile.count) }}
      </a>
      <span v-else class="tile gap" />
    </li>
    <li v-if="tiles.length === 0" class="faint none">{{ t.noReplicas }}</li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 4px;
  font-size: var(--size-tiny);
  line-height: calc((var(--row) - 4px) / 5);
}
ul.compact {
  row-gap: 2px;
  line-height: calc((var(--row) - 4px) / 2.15);
}
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  container-type: inline-size;
}
.tile {
  display: flex;
  flex-direction: column;
  justify-content: center;
  height: calc(var(--row) - 4px);
  padding: 0 5px;
  border-width: 1px;
  border-radius: var(--radius);
}
ul.full .tile {
  padding: 0 clamp(5px, 12cqw - 7px, 9px);
  font-size: clamp(11px, min(9.5cqw, var(--row) / 7), 13px);
}
.compact .tile {
  height: calc(var(--row) - 2px);
}
.gap {
  background: color-mix(in srgb, var(--text) 2.5%, transparent);
}
.more {
  align-items: center;
}
.none {
  grid-column: 1 / -1;
}
</style>
