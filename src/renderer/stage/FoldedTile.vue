<script setup lang="ts">
import { Layers } from '@lucide/vue';
import { computed } from 'vue';
import type { Holding } from '../cluster/holdings.ts';
import { useStage } from './store.ts';
import { t } from './words.ts';

const { brokerId, holding } = defineProps<{ brokerId: number; holding: Holding }>();

const stage = useStage();
const led = computed(() => holding.replicas.filter(({ partition }) => partition.leader === brokerId).length);
const outOfSync = computed(() => holding.replicas.filter(({ inSync }) => !inSync).length);
</script>

<template>
  <button
    :aria-expanded="false"
    :title="holding.topic.name"
    @click="stage.choices.set(holding.topic.id, true)"
  >
    <span class="row name"
      ><Layers class="faint" /><strong class="truncate">{{ holding.topic.name }}</strong></span
    >
    <span v-if="outOfSync > 0" class="toned" data-tone="warn">{{ t.outOfSync(outOfSync) }}</span>
    <span v-else class="faint">{{ t.leads(led, holding.replicas.length) }}</span>
  </button>
</template>

<style scoped>
button {
  align-items: stretch;
  overflow: hidden;
  border: 1px solid var(--line);
  background: var(--sunken);
}
button:hover {
  border-color: var(--line-strong);
}
.name {
  gap: 3px;
}
.lucide {
  width: 11px;
}
</style>
