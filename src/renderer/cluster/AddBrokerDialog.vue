<script setup lang="ts">
import { ref } from 'vue';
import { formatList } from '../ui/format.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { racksOf } from './holdings.ts';
import { t } from './words.ts';

const workbench = useWorkbench();
const racks = racksOf(useWorld().value.cluster.brokers);

const rack = ref(racks.toSorted((a, b) => a.brokers.length - b.brokers.length)[0]?.name ?? '');
const submit = () => workbench.run({ type: 'broker.add', rack: rack.value });
</script>

<template>
  <UiDialog :title="t.addTitle" :description="t.addEffect" :submit :submit-label="t.addBroker">
    <TextField
      v-model="rack"
      :label="t.rack"
      required
      :hint="t.rackHint(formatList(racks.map(({ name }) => name)))"
    />
  </UiDialog>
</template>
