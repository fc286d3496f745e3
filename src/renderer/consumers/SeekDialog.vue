<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

const { consumer } = defineProps<{ consumer: ConsumerStatus }>();

const workbench = useWorkbench();

const index = ref(-1);
const to = ref<'earliest' | 'latest' | 'offset'>('earliest');
const offset = ref(0);

const partitions = computed(() => [
  { value: -1, label: t.allPartitions },
  ...consumer.assignment.map(({ topic, partition }, value) => ({ value, label: `${topic}-${partition}` })),
]);
const targets = computed(() => [
  { value: 'earliest' as const, label: t.earliest },
  { value: 'latest' as const, label: t.latest },
  { value: 'offset' as const, label: t.anOffset },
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
    <SegmentedField v-model="to" :label="t.seekTo" :choices="targets" />
    <NumberField v-if="to === 'offset'" v-model="offset" :label="t.offset" />
  </UiDialog>
</template>
