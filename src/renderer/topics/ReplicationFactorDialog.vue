<script setup lang="ts">
import { ref } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { replicationFactorOf } from './figures.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const workbench = useWorkbench();
const factor = ref(replicationFactorOf(topic));
const submit = () =>
  workbench.run({ type: 'topic.set-replication-factor', topic: topic.name, replicationFactor: factor.value });
</script>

<template>
  <UiDialog
    :title="`Change the replication factor of ${topic.name}`"
    description="Every partition is reassigned, moving as little as it can and spanning as many racks as it can."
    :submit
    submit-label="Reassign"
  >
    <NumberField
      v-model="factor"
      label="Replication factor"
      min="1"
      :hint="`min.insync.replicas is ${topic.minInsyncReplicas}.`"
    />
  </UiDialog>
</template>
