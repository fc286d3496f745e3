<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import { computed } from 'vue';
import type { ProducerSpec, ProducerStatus } from '../../shared/actors/producer.ts';
import FaultList from '../faults/FaultList.vue';
import TopicField from '../topics/TopicField.vue';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiField from '../ui/UiField.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiStats, { type Stat } from '../ui/UiStats.vue';
import { useCommands } from '../workbench/use-commands.ts';
import { producerMenu } from './producer-menu.ts';
import ProducerDialog from './ProducerDialog.vue';
import { useProducers } from './store.ts';
import TransactionBar from './TransactionBar.vue';
import { t } from './words.ts';

const { producer } = defineProps<{ producer: ProducerStatus }>();

const ACKS = ['0', '1', 'all'] as const;

const dialogs = useDialogs();
const producers = useProducers();
const { action, run } = useCommands();

const acks = computed(() => ACKS.find((value) => value === producer.spec.settings.acks) ?? 'all');
const acksChoices = computed(() => ACKS.map((value) => ({ value, label: value, hint: t.acks[value] })));
const stats = computed<Stat[]>(() => [
  { label: t.attempted, value: producer.sent },
  { label: acks.value === '0' ? t.unconfirmed : t.acknowledged, value: producer.acknowledged },
  { label: t.waiting, value: producer.pending },
  { label: t.failed, value: producer.failed, tone: 'bad' },
]);

const change = (changes: Partial<ProducerSpec>) =>
  action.run(() => producers.save({ ...producer.spec, ...changes }));
</script>

<template>
  <section class="card stack producer" :aria-label="t.producer(producer.spec.name)">
    <div class="row wrap summary">
      <div class="topic">
        <TopicField :model-value="producer.spec.topic" @update:model-value="change({ topic: $event })" />
      </div>
      <UiField v-slot="field" label="acks">
        <SegmentedControl
          v-bind="field"
          label="acks"
          :choices="acksChoices"
          :model-value="acks"
          @update:model-value="change({ settings: { ...producer.spec.settings, acks: $event } })"
        />
      </UiField>
      <UiStats :stats class="grow" />
      <div class="row">
        <UiButton :icon="SlidersHorizontal" @click="dialogs.open(ProducerDialog, { spec: producer.spec })">{{
          t.settings
        }}</UiButton>
        <UiMenu :label="t.actionsFor(producer.spec.name)" :items="() => producerMenu(producer, run)" />
      </div>
    </div>
    <ActionError :action />
    <TransactionBar v-if="producer.transaction" :producer :transaction="producer.transaction" />
    <FaultList :on="producer.spec.name" />
  </section>
</template>

<style scoped>
.producer {
  gap: 8px;
  padding: 6px 12px;
}
.summary {
  gap: 4px 16px;
}
/* Labels stand beside their controls, which leaves the height to the panels below. */
.summary :deep(.field) {
  flex-direction: row;
  align-items: center;
  gap: 8px;
}
.summary :deep(.heading) {
  flex: none;
}
.topic {
  width: 200px;
}
.summary > .stats {
  flex: 1 0 auto;
  padding-left: 16px;
  border-left: 1px solid var(--line);
}
</style>
