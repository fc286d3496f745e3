<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { choicesIn } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

const { consumer } = defineProps<{ consumer: ConsumerStatus }>();

const workbench = useWorkbench();

const index = ref(-1);
const to = ref<keyof typeof t.seekTargets>('earliest');
const offset = ref(0);

const partitions = computed(() => [
  { value: -1, label: t.allPartitions },
  ...consumer.assignment.map((each, value) => ({ value, label: partitionName(each) })),
]);

const submit = () =>
  workbench.run({
    type: 'consumer.seek',
    name: consumer.spec.name,
    to: to.value === 'offset' ? offset.value : to.value,
    ...consumer.assignment[index.value],
  });
</script>

<template>
  <UiDialog
    :title="t.seekTitle(consumer.spec.name)"
    :description="t.seekDescription"
    :submit
    :submit-label="t.seek"
  >
    <SelectField
      v-if="consumer.assignment.length > 1"
      v-model="index"
      :label="t.partition"
      :choices="partitions"
    />
    <SegmentedField v-model="to" :label="t.seekTo" :choices="choicesIn(t.seekTargets)" />
    <NumberField v-if="to === 'offset'" v-model="offset" :label="t.offset" />
  </UiDialog>
</template>
