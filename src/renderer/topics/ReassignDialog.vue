<script setup lang="ts">
import { computed, ref } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';

const { topic, partition } = defineProps<{ topic: string; partition: PartitionStatus }>();

const workbench = useWorkbench();
const world = useWorld();

const replicas = ref(partition.replicas.filter((id) => !partition.removingReplicas.includes(id)));
const preferred = computed({
  get: () => replicas.value[0] ?? -1,
  set: (first) => (replicas.value = [first, ...replicas.value.filter((id) => id !== first)]),
});
const submit = () =>
  workbench.run({ type: 'topic.reassign', topic, partition: partition.partition, replicas: replicas.value });
</script>

<template>
  <UiDialog
    :title="`Reassign ${topic}-${partition.partition}`"
    description="New replicas copy the log and join the ISR. Only then are the old ones deleted."
    :submit
    submit-label="Reassign"
  >
    <fieldset class="card" aria-label="Replicas">
      <label v-for="broker in world.cluster.brokers" :key="broker.id" class="row">
        <input v-model="replicas" type="checkbox" :value="broker.id" />
        <span>Broker {{ broker.id }}</span>
        <span class="hint grow truncate">rack {{ broker.rack }}</span>
        <NodeStateBadge :state="broker.state" />
      </label>
    </fieldset>
    <SelectField
      v-model="preferred"
      label="Preferred leader"
      :choices="replicas.map((id) => ({ value: id, label: `Broker ${id}` }))"
    />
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
