<script setup lang="ts">
import { ref } from 'vue';
import { formatList } from '../ui/format.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { useCluster } from './store.ts';

const workbench = useWorkbench();
const { racks } = useCluster();

const rack = ref(racks.toSorted((a, b) => a.brokers.length - b.brokers.length)[0]?.name ?? '');
const submit = () => workbench.run({ type: 'broker.add', rack: rack.value });
</script>

<template>
  <UiDialog
    title="Add a broker"
    description="It starts empty. As in Kafka, replicas move to it only when they are reassigned."
    :submit
    submit-label="Add broker"
  >
    <TextField
      v-model="rack"
      label="Rack"
      required
      :hint="`The cluster has ${formatList(racks.map(({ name }) => name))}. Any other name makes a new rack.`"
    />
  </UiDialog>
</template>
