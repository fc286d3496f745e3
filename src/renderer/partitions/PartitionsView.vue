<script setup lang="ts">
import { computed, ref } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { isRemote } from '../connections/remote.ts';
import PartitionTable from '../topics/PartitionTable.vue';
import UiPanel from '../ui/UiPanel.vue';
import { useWorld } from '../workbench/store.ts';
import { groupsReading } from './marks.ts';
import PartitionPicker from './PartitionPicker.vue';
import PartitionStrips from './PartitionStrips.vue';
import { usePlace } from './use-place.ts';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const world = useWorld();
const { place, go } = usePlace(() => topic, 'partitions');
const partition = computed(() => place.value.partition ?? 0);
const status = computed(() => topic.partitions[partition.value]);

const groups = computed(() => groupsReading(world.value, topic.name));
/** Null is none, by the user's choice. */
const wanted = ref<string | null>();
const group = computed({
  get: () =>
    wanted.value === null ? null : (groups.value.find((name) => name === wanted.value) ?? groups.value[0]),
  set: (name) => (wanted.value = name),
});
</script>

<template>
  <UiPanel
    v-if="status && !isRemote()"
    :title="t.replicasOf(partitionName({ topic: topic.name, partition }))"
  >
    <template #actions>
      <PartitionPicker
        :model-value="partition"
        :count="topic.partitions.length"
        @update:model-value="go({ partition: $event })"
      />
      <span v-if="groups.length > 0" class="hint" aria-hidden="true">{{ t.group }}</span>
      <select v-if="groups.length > 0" v-model="group" class="input" :aria-label="t.group">
        <option :value="null">{{ t.noGroup }}</option>
        <option v-for="name in groups" :key="name" :value="name">{{ name }}</option>
      </select>
    </template>
    <PartitionStrips :key="partition" :topic="topic.name" :status :group="group ?? undefined" />
  </UiPanel>
  <PartitionTable :topic :chosen="isRemote() ? -1 : partition" />
</template>

<style scoped>
select {
  width: auto;
  max-width: 180px;
}
</style>
