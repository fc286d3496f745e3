<script setup lang="ts">
import { computed, ref } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import { formatBytes } from '../ui/format.ts';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { t } from './action-words.ts';
import { t as nouns } from './words.ts';

const { topic, partition } = defineProps<{ topic: string; partition: PartitionStatus }>();

const workbench = useWorkbench();
const world = useWorld();

const replicas = ref(partition.replicas.filter((id) => !partition.removingReplicas.includes(id)));
const preferred = computed({
  get: () => replicas.value[0] ?? -1,
  set: (first) => (replicas.value = [first, ...replicas.value.filter((id) => id !== first)]),
});
const added = computed(() => replicas.value.filter((id) => !partition.replicas.includes(id)));
const sizeBytes = Math.max(0, ...partition.logs.map((log) => log.sizeBytes));
const isInOneRack = computed(() => {
  const { brokers } = world.value.cluster;
  const racks = new Set(brokers.filter(({ id }) => replicas.value.includes(id)).map(({ rack }) => rack));
  return racks.size === 1 && brokers.some(({ rack }) => !racks.has(rack));
});
const submit = () =>
  workbench.run({ type: 'topic.reassign', topic, partition: partition.partition, replicas: replicas.value });
</script>

<template>
  <UiDialog
    :title="t.reassign.title(partitionName({ topic, partition: partition.partition }))"
    :description="t.reassign.description"
    :submit
    :submit-label="t.reassign.submit"
  >
    <fieldset class="card" :aria-label="nouns.replicas">
      <label v-for="broker in world.cluster.brokers" :key="broker.id" class="row">
        <input v-model="replicas" type="checkbox" :value="broker.id" />
        <span>{{ nouns.broker(broker.id) }}</span>
        <span class="hint grow truncate">{{ nouns.rack(broker.rack) }}</span>
        <NodeStateBadge :state="broker.state" />
      </label>
    </fieldset>
    <SelectField
      v-model="preferred"
      :label="t.reassign.preferred"
      :choices="replicas.map((id) => ({ value: id, label: nouns.broker(id) }))"
    />
    <p v-if="added.length > 0 && partition.logs.length > 0" class="hint">
      {{ t.reassign.moves(added, formatBytes(sizeBytes)) }}
    </p>
    <UiNotice v-if="isInOneRack" tone="warn">{{ t.reassign.oneRack }}</UiNotice>
  </UiDialog>
</template>

<style scoped>
label {
  height: 32px;
  padding: 0 10px;
  cursor: pointer;
}
label + label {
  border-top: 1px solid var(--line);
}
</style>
