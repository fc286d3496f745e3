<script setup lang="ts">
import { ref } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { formatCount } from '../ui/format.ts';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const workbench = useWorkbench();
const partitions = ref(topic.partitions.length + 1);
const submit = () =>
  workbench.run({ type: 'topic.add-partitions', topic: topic.name, partitions: partitions.value });
</script>

<template>
  <UiDialog :title="`Add partitions to ${topic.name}`" :submit submit-label="Add partitions">
    <NumberField
      v-model="partitions"
      label="New total"
      :hint="`It has ${formatCount(topic.partitions.length)} now.`"
    />
    <UiNotice tone="warn">
      Keys are hashed over the new count, so a key's next record can overtake its earlier ones. Partitions
      cannot be taken away again.
    </UiNotice>
  </UiDialog>
</template>
