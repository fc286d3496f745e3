<script setup lang="ts">
import { ref } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './action-words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const workbench = useWorkbench();
const partitions = ref(topic.partitions.length + 1);
const submit = () =>
  workbench.run({ type: 'topic.add-partitions', topic: topic.name, partitions: partitions.value });
</script>

<template>
  <UiDialog :title="t.addPartitions.title(topic.name)" :submit :submit-label="t.addPartitions.submit">
    <NumberField
      v-model="partitions"
      :label="t.addPartitions.total"
      :hint="t.addPartitions.now(topic.partitions.length)"
    />
    <UiNotice tone="warn">
      {{ t.addPartitions.warning }}
    </UiNotice>
  </UiDialog>
</template>
