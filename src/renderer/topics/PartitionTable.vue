<script setup lang="ts">
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { isRemote } from '../connections/remote.ts';
import { placeHref } from '../partitions/use-place.ts';
import CountText from '../records/CountText.vue';
import { useCounts } from '../records/use-counts.ts';
import ActionsHeader from '../ui/ActionsHeader.vue';
import { formatBytes, formatCount } from '../ui/format.ts';
import UiMenu from '../ui/UiMenu.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { bytesOnDisk } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { partitionMenu } from './menus.ts';
import ReplicaChip from './ReplicaChip.vue';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus; chosen: number }>();

const page = usePage(() => topic.partitions);
const counts = useCounts(
  () => new Map(page.items.map(({ partition }) => [partition, { topic: topic.name, partition }])),
  () => page.items,
);
</script>

<template>
  <UiPager v-model="page.start" class="push" :total="page.total" />
  <div class="card clipped">
    <table class="table" :aria-label="t.views.partitions">
      <thead>
        <tr>
          <th>{{ t.partition }}</th>
          <th>{{ t.state }}</th>
          <th class="filling">{{ t.replicasInOrder }}</th>
          <th class="number">{{ t.epoch }}</th>
          <th class="number">{{ t.records }}</th>
          <th class="number">{{ t.highWatermark }}</th>
          <th v-if="!isRemote()" class="number" :title="t.ofAllReplicas">{{ t.onDisk }}</th>
          <ActionsHeader />
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="partition in page.items"
          :key="partition.partition"
          :class="{ chosen: page.total > 1 && partition.partition === chosen }"
        >
          <th scope="row">
            <a
              class="link"
              :href="
                placeHref(topic.name, isRemote() ? 'records' : 'partitions', {
                  partition: partition.partition,
                })
              "
              :title="isRemote() ? t.browse : t.showReplicas"
              :aria-current="partition.partition === chosen || undefined"
              >{{ partition.partition }}</a
            >
          </th>
          <td><HealthBadge :trouble="worstTrouble(topic, [partition])" /></td>
          <td class="filling">
            <ul class="row wrap replicas">
              <ReplicaChip v-for="brokerId in partition.replicas" :key="brokerId" :partition :broker-id />
            </ul>
          </td>
          <td class="number">{{ partition.leaderEpoch }}</td>
          <td class="number">
            <a
              v-if="counts.failure || counts.value?.has(partition.partition)"
              class="link"
              :href="placeHref(topic.name, 'records', { partition: partition.partition })"
              :title="t.browse"
              ><CountText :count="counts.value?.get(partition.partition)" :failure="counts.failure"
            /></a>
          </td>
          <td class="number">
            {{
              isRemote() && partition.logStartOffset === undefined
                ? '–'
                : formatCount(partition.highWatermark)
            }}
          </td>
          <td v-if="!isRemote()" class="number">{{ formatBytes(bytesOnDisk([partition])) }}</td>
          <td class="menu-cell">
            <UiMenu
              :label="t.actionsForPartition(partition.partition)"
              :items="() => partitionMenu(topic.name, partition)"
            />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.chosen th {
  box-shadow: inset 3px 0 var(--accent);
}
.replicas {
  gap: 4px;
  padding: 6px 0;
}
</style>
