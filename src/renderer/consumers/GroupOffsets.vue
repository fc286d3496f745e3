<script setup lang="ts">
import { computed, ref } from 'vue';
import { formatCount } from '../ui/format.ts';
import UiPager from '../ui/UiPager.vue';
import UiPanel from '../ui/UiPanel.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import OffsetTrack from './OffsetTrack.vue';
import { positionsOf } from './positions.ts';
import type { GroupView } from './store.ts';

const { group } = defineProps<{ group: GroupView }>();

const COLUMNS = {
  Committed: 'committed',
  Processed: 'processed',
  Fetched: 'fetched',
  End: 'highWatermark',
  Lag: 'lag',
} as const;

const world = useWorld();
const page = usePage(() => positionsOf(group, world.value.cluster));
const chosenName = ref<string>();
const chosen = computed(() => page.items.find(({ name }) => name === chosenName.value) ?? page.items[0]);
</script>

<template>
  <UiPanel title="Offsets" :note="chosen?.name" flush>
    <template #actions>
      <span v-if="page.total === 1 && chosen && chosen.lag !== null" class="hint number lag"
        >Lag {{ formatCount(chosen.lag) }}</span
      >
      <UiPager v-model="page.start" :total="page.total" />
    </template>
    <OffsetTrack
      v-if="chosen"
      :group="group.name"
      :position="chosen"
      :outside="group.consumers.length === 0"
    />
    <p v-else class="hint nothing">It reads no topic that exists.</p>
    <div v-if="page.total > 1" class="partitions">
      <table class="table" aria-label="Offsets by partition">
        <thead>
          <tr>
            <th>Partition</th>
            <th v-for="(_, title) in COLUMNS" :key="title" class="number">{{ title }}</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="position in page.items"
            :key="position.name"
            class="openable"
            :data-tone="position === chosen ? 'accent' : undefined"
            @click="chosenName = position.name"
          >
            <th scope="row" class="filling truncate">
              <button :aria-pressed="position === chosen">{{ position.name }}</button>
            </th>
            <td v-for="field in COLUMNS" :key="field" class="number">{{ formatCount(position[field]) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </UiPanel>
</template>

<style scoped>
.nothing {
  padding: 12px;
}
.lag {
  margin-right: 4px;
}
.partitions {
  max-height: 240px;
  overflow: auto;
  border-top: 1px solid var(--line);
}
[aria-pressed='true'] {
  font-weight: 600;
}
</style>
