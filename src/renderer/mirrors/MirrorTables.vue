<script setup lang="ts">
import type { MirrorStatus } from '../../shared/mirror/mirror.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { t } from './words.ts';

const { status } = defineProps<{ status: MirrorStatus }>();

const partitions = usePage(() => status.partitions);
const checkpoints = usePage(() => status.checkpoints);
</script>

<template>
  <div v-if="partitions.total > 0" class="card clipped">
    <table class="table fixed" :aria-label="t.partitions">
      <thead>
        <tr>
          <th class="name">{{ t.partition }}</th>
          <th class="name">{{ t.onTarget }}</th>
          <th class="number">{{ t.sourceEnd }}</th>
          <th class="number">{{ t.position }}</th>
          <th class="number">{{ t.targetEnd }}</th>
          <th class="number">{{ t.lag }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in partitions.items" :key="partitionName(row)">
          <td class="truncate">{{ partitionName(row) }}</td>
          <td class="truncate soft">
            <UiBadge v-if="row.expired > 0" tone="bad">{{ t.expired(row.expired) }}</UiBadge>
            {{ partitionName({ topic: row.targetTopic, partition: row.partition }) }}
          </td>
          <td class="number">{{ formatCount(row.sourceEnd) }}</td>
          <td class="number">{{ formatCount(row.position) }}</td>
          <td class="number">{{ formatCount(row.targetEnd) }}</td>
          <td class="number" :class="{ toned: row.lag > 0 }" data-tone="warn">{{ formatCount(row.lag) }}</td>
        </tr>
      </tbody>
    </table>
    <UiPager v-model="partitions.start" :total="partitions.total" class="pinned" />
  </div>
  <p v-else class="soft">{{ t.noTopics }}</p>
  <div v-if="checkpoints.total > 0" class="card clipped">
    <table class="table fixed" :aria-label="t.checkpoints">
      <thead>
        <tr>
          <th class="name">{{ t.group }}</th>
          <th>{{ t.partition }}</th>
          <th class="number name">{{ t.sourceOffset }}</th>
          <th class="number">{{ t.targetOffset }}</th>
          <th>{{ t.onTarget }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in checkpoints.items" :key="`${row.group} ${partitionName(row)}`">
          <td class="truncate">{{ row.group }}</td>
          <td class="truncate soft">{{ partitionName(row) }}</td>
          <td class="number">{{ formatCount(row.sourceOffset) }}</td>
          <td class="number">{{ formatCount(row.targetOffset) }}</td>
          <td>
            <UiBadge :tone="row.state === 'committed' ? 'good' : 'neutral'">{{
              t.checkpointStates[row.state]
            }}</UiBadge>
          </td>
        </tr>
      </tbody>
    </table>
    <UiPager v-model="checkpoints.start" :total="checkpoints.total" class="pinned" />
  </div>
</template>

<style scoped>
.name {
  width: 24%;
}
</style>
