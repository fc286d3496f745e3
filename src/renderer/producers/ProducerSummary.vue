<script setup lang="ts">
import { Skull, SlidersHorizontal, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { ProducerSpec, ProducerStatus } from '../../shared/actors/producer.ts';
import FaultList from '../faults/FaultList.vue';
import { networkFaultItems } from '../faults/menu-items.ts';
import TopicField from '../topics/TopicField.vue';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiField from '../ui/UiField.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiStats, { type Stat } from '../ui/UiStats.vue';
import { useCommands } from '../workbench/use-commands.ts';
import ProducerDialog from './ProducerDialog.vue';
import { useProducers } from './store.ts';

const { producer } = defineProps<{ producer: ProducerStatus }>();

const ACKS = [
  { value: '0', label: '0', hint: 'Waits for nobody.' },
  { value: '1', label: '1', hint: 'Waits for the leader alone.' },
  { value: 'all', label: 'all', hint: 'Waits for every in-sync replica.' },
];

const dialogs = useDialogs();
const producers = useProducers();
const { action, run } = useCommands();

const acks = computed(() => ACKS.find(({ value }) => value === producer.spec.settings.acks)?.value ?? 'all');
const stats = computed<Stat[]>(() => [
  { label: 'Attempted', value: producer.sent },
  { label: acks.value === '0' ? 'Sent unconfirmed' : 'Acknowledged', value: producer.acknowledged },
  { label: 'Waiting', value: producer.pending },
  { label: 'Failed', value: producer.failed, tone: 'bad' },
]);

const change = (changes: Partial<ProducerSpec>) =>
  action.run(() => producers.save({ ...producer.spec, ...changes }));

function menu(): MenuItem[][] {
  const { name } = producer.spec;
  const remove = (): void =>
    dialogs.confirm({
      title: `Delete ${name}?`,
      description: 'Its settings and its partitioner are deleted. The records that it sent stay.',
      submitLabel: 'Delete',
      submit: () => producers.remove(name),
    });
  return [
    [
      {
        label: 'Crash',
        hint: 'What it has buffered is never sent',
        icon: Skull,
        select: () => run({ type: 'producer.crash', name }),
      },
      ...networkFaultItems(name),
    ],
    [{ label: 'Delete…', icon: Trash2, danger: true, select: remove }],
  ];
}
</script>

<template>
  <section class="card padded stack" :aria-label="`Producer ${producer.spec.name}`">
    <div class="row wrap summary">
      <div class="topic">
        <TopicField :model-value="producer.spec.topic" @update:model-value="change({ topic: $event })" />
      </div>
      <UiField v-slot="field" label="acks">
        <SegmentedControl
          v-bind="field"
          label="acks"
          :choices="ACKS"
          :model-value="acks"
          @update:model-value="change({ settings: { ...producer.spec.settings, acks: $event } })"
        />
      </UiField>
      <UiStats :stats class="grow" />
      <div class="row">
        <UiButton :icon="SlidersHorizontal" @click="dialogs.open(ProducerDialog, { spec: producer.spec })"
          >Settings</UiButton
        >
        <UiMenu :label="`Actions for ${producer.spec.name}`" :items="menu" />
      </div>
    </div>
    <ActionError :action />
    <FaultList :on="producer.spec.name" />
  </section>
</template>

<style scoped>
.summary {
  gap: 12px;
}
.topic {
  width: 190px;
}
.summary > .stats {
  flex: 1 0 auto;
  gap: 32px;
  margin-left: 12px;
  padding-left: 24px;
  border-left: 1px solid var(--line);
}
</style>
