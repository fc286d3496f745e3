<script setup lang="ts">
import { ref } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { replicationFactorOf } from './figures.ts';
import { t } from './action-words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const workbench = useWorkbench();
const factor = ref(replicationFactorOf(topic));
const submit = () =>
  workbench.run({ type: 'topic.set-replication-factor', topic: topic.name, replicationFactor: factor.value });
</script>

<template>
  <UiDialog
    :title="t.factor.title(topic.name)"
    :description="t.factor.description"
    :submit
    :submit-label="t.reassign.submit"
  >
    <NumberField
      v-model="factor"
      :label="t.factor.label"
      min="1"
      :hint="t.factor.minIsr(topic.minInsyncReplicas)"
    />
  </UiDialog>
</template>
