<script setup lang="ts">
import { computed, ref } from 'vue';
import { partitionName } from '../../shared/topic-partition.ts';
import type { GroupView } from '../consumers/store.ts';
import { isRemote } from '../connections/remote.ts';
import GroupTrack from '../partitions/GroupTrack.vue';
import { marksOf } from '../partitions/marks.ts';
import { formatCount } from '../ui/format.ts';
import UiPager from '../ui/UiPager.vue';
import UiPanel from '../ui/UiPanel.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const { group } = defineProps<{ group: GroupView }>();

const world = useWorld();
/** Its consumers' topics count before it has joined, and while its coordinator is down. */
const page = usePage(() => {
  const lags = new Map(group.status?.lag.map((each) => [partitionName(each), each.lag]));
  const subscribed = new Set(group.consumers.flatMap(({ spec }) => spec.topics));
  return world.value.cluster.topics.flatMap(({ name: topic, partitions }) =>
    partitions.flatMap(({ partition, highWatermark, logStartOffset }) => {
      const name = partitionName({ topic, partition });
      const ends =
        isRemote() && logStartOffset === undefined
          ? { highWatermark: null, lag: undefined }
          : { highWatermark, lag: lags.get(name) };
      return subscribed.has(topic) || lags.has(name) ? { name, topic, partition, ...ends } : [];
    }),
  );
});
const rows = computed(() =>
  page.items.map((place) => ({ ...place, ...marksOf(world.value, group.name, place) })),
);
const chosenName = ref<string>();
const chosen = computed(() => rows.value.find(({ name }) => name === chosenName.value) ?? rows.value[0]);
</script>

<template>
  <UiPanel :title="t.offsets" :note="isRemote() ? undefined : chosen?.name" flush>
    <template #actions>
      <span v-if="page.total === 1 && chosen?.lag !== undefined" class="hint number lag">{{
        t.lagOf(formatCount(chosen.lag))
      }}</span>
      <UiPager v-model="page.start" :total="page.total" />
    </template>
    <p v-if="!chosen" class="hint nothing">{{ t.readsNothing }}</p>
    <GroupTrack
      v-else-if="!isRemote()"
      :group="group.name"
      :topic="chosen.topic"
      :partition="chosen.partition"
    />
    <div v-if="page.total > (isRemote() ? 0 : 1)" class="partitions">
      <table class="table" :aria-label="t.offsetsByPartition">
        <thead>
          <tr>
            <th>{{ t.partition }}</th>
            <th v-for="(title, field) in t.columns" :key="field" class="number">{{ title }}</th>
            <th class="number">{{ t.lag }}</th>
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="row in rows"
            :key="row.name"
            class="openable"
            :data-tone="row === chosen && !isRemote() ? 'accent' : undefined"
            @click="chosenName = row.name"
          >
            <th scope="row" class="filling truncate">
              <button :aria-pressed="row === chosen">{{ row.name }}</button>
            </th>
            <td v-for="(_, field) in t.columns" :key="field" class="number">{{ formatCount(row[field]) }}</td>
            <td class="number">{{ formatCount(row.lag) }}</td>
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
