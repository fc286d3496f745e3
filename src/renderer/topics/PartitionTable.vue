<script setup lang="ts">
import { logStartOf } from '../../shared/cluster/log-start.ts';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { hrefOf } from '../shell/route.ts';
import { formatBytes, formatCount } from '../ui/format.ts';
import UiMenu from '../ui/UiMenu.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { bytesOnDisk } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { partitionMenu } from './menus.ts';
import ReplicaChip from './ReplicaChip.vue';

const { topic } = defineProps<{ topic: TopicStatus }>();

const page = usePage(() => topic.partitions);
</script>

<template>
  <UiPager v-model="page.start" class="push" :total="page.total" />
  <div class="card clipped">
    <table class="table" aria-label="Partitions">
      <thead>
        <tr>
          <th>Partition</th>
          <th>State</th>
          <th class="filling">Replicas, the preferred leader first</th>
          <th class="number">Epoch</th>
          <th class="number">Log start</th>
          <th class="number">High watermark</th>
          <th class="number" title="Of all replicas">On disk</th>
          <th><span class="visually-hidden">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="partition in page.items" :key="partition.partition">
          <th scope="row">
            <a
              class="link"
              :href="hrefOf('topics', topic.name, 'records', partition.partition)"
              title="Browse its records"
            >
              {{ partition.partition }}
            </a>
          </th>
          <td><HealthBadge :trouble="worstTrouble(topic, [partition])" /></td>
          <td class="filling">
            <ul class="row wrap replicas">
              <ReplicaChip v-for="brokerId in partition.replicas" :key="brokerId" :partition :broker-id />
            </ul>
          </td>
          <td class="number">{{ partition.leaderEpoch }}</td>
          <td class="number">{{ formatCount(logStartOf(partition)) }}</td>
          <td class="number">{{ formatCount(partition.highWatermark) }}</td>
          <td class="number">{{ formatBytes(bytesOnDisk([partition])) }}</td>
          <td class="menu-cell">
            <UiMenu
              :label="`Actions for partition ${partition.partition}`"
              :items="() => partitionMenu(topic.name, partition)"
            />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.replicas {
  gap: 4px;
  padding: 6px 0;
}
</style>
