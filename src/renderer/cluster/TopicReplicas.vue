<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue';
import { computed } from 'vue';
import { hrefOf } from '../shell/route.ts';
import { formatCount, plural } from '../ui/format.ts';
import type { Holding } from './holdings.ts';
import ReplicaRow from './ReplicaRow.vue';
import { useCluster } from './store.ts';

const MAX_ROWS = 24;

const { brokerId, holding } = defineProps<{ brokerId: number; holding: Holding }>();

const cluster = useCluster();
const unfolded = computed(() => cluster.isUnfolded(holding.topic));
const led = computed(() => holding.replicas.filter(({ partition }) => partition.leader === brokerId).length);
const outOfSync = computed(() => holding.replicas.filter(({ inSync }) => !inSync).length);
const shown = computed(() => {
  const { replicas } = holding;
  if (replicas.length <= MAX_ROWS) return replicas;
  return replicas.toSorted((a, b) => Number(a.inSync) - Number(b.inSync)).slice(0, MAX_ROWS);
});
</script>

<template>
  <tbody>
    <tr>
      <th colspan="5" scope="rowgroup">
        <button class="row topic" :aria-expanded="unfolded" @click="cluster.toggle(holding.topic)">
          <component :is="unfolded ? ChevronDown : ChevronRight" class="faint" />
          <span class="truncate name" :class="{ faint: holding.topic.internal }">{{
            holding.topic.name
          }}</span>
          <span v-if="!unfolded" class="faint push">
            <span v-if="outOfSync > 0" class="toned" data-tone="warn"
              >{{ formatCount(outOfSync) }} out of ISR</span
            >
            <template v-else
              >leads {{ formatCount(led) }} of {{ formatCount(holding.replicas.length) }}</template
            >
          </span>
        </button>
      </th>
    </tr>
    <template v-if="unfolded">
      <ReplicaRow
        v-for="replica in shown"
        :key="replica.partition.partition"
        :topic="holding.topic.name"
        :broker-id
        :replica
      />
      <tr v-if="holding.replicas.length > MAX_ROWS">
        <th colspan="5">
          <a class="link more" :href="hrefOf('topics', holding.topic.name, 'partitions')">
            {{ plural(holding.replicas.length - MAX_ROWS, 'more replica') }}
          </a>
        </th>
      </tr>
    </template>
  </tbody>
</template>

<style scoped>
/* Containment keeps a long name from widening the table. */
.topic {
  gap: 4px;
  width: 100%;
  height: 24px;
  contain: inline-size;
}
.name {
  font-weight: 600;
}
.name.faint {
  font-weight: 400;
}
.more {
  margin-left: 18px;
}
</style>
