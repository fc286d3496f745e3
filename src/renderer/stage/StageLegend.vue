<script setup lang="ts">
import { Copy, Crown, MousePointerClick } from '@lucide/vue';
import { useWorld } from '../workbench/store.ts';
import OffsetCells from './OffsetCells.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

const CELLS = ['committed', 'written', 'missing'] as const;

const world = useWorld();
const stage = useStage();
</script>

<template>
  <p class="row legend">
    <span class="row"><strong>e</strong>{{ t.legend.epoch }}</span>
    <template v-if="stage.plan.size === 'full'">
      <span class="row"
        ><strong>{{ t.end }}</strong
        >{{ t.legend.end }}</span
      >
      <span class="row"
        ><strong>{{ t.highWatermark }}</strong
        >{{ t.legend.highWatermark }}</span
      >
      <span v-for="cell in CELLS" :key="cell" class="row"
        ><OffsetCells :cells="[cell]" class="cell" />{{ t.legend[cell] }}</span
      >
    </template>
    <template v-else>
      <span class="row"><strong>9 / 7</strong>{{ t.legend.compact }}</span>
      <span class="row"><Crown />{{ t.roles.leader }}</span>
      <span class="row"><Copy />{{ t.roles.follower }}</span>
    </template>
    <span
      v-if="world.clock.paused && stage.wires.some(({ messages }) => messages.length > 0)"
      class="row soft"
      ><MousePointerClick />{{ t.legend.paused }}</span
    >
  </p>
</template>

<style scoped>
.legend {
  flex: none;
  justify-content: center;
  gap: 14px;
  height: 24px;
  overflow: hidden;
  color: var(--text-faint);
  font-size: var(--size-tiny);
  white-space: nowrap;
}
span.row {
  flex: none;
  gap: 4px;
}
.cell {
  width: 8px;
}
.lucide {
  width: 11px;
}
</style>
