<script setup lang="ts">
import { Braces, Play, Plus, Send, Square } from '@lucide/vue';
import { computed } from 'vue';
import { PLACEHOLDERS } from '../../shared/actors/placeholders.ts';
import { MAX_RECORDS_PER_SECOND, type ProducerStatus } from '../../shared/actors/producer.ts';
import type { MenuItem } from '../ui/menu.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPanel from '../ui/UiPanel.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import HeaderFields from './HeaderFields.vue';
import PayloadField from './PayloadField.vue';
import SendOutcome from './SendOutcome.vue';
import { useProducers, type Draft } from './store.ts';

const { producer } = defineProps<{ producer: ProducerStatus }>();

const MODES = [
  { value: 'record', label: 'One record' },
  { value: 'stream', label: 'Stream' },
] as const satisfies { value: Draft['mode']; label: string }[];

const workbench = useWorkbench();
const producers = useProducers();
const action = useAction();

const draft = producers.draftOf(producer.spec);
if (producer.state === 'streaming' && producer.stream) {
  const { key, value, recordsPerSecond, count } = producer.stream;
  draft.mode = 'stream';
  draft.stream = { key, value, recordsPerSecond, count: count ?? undefined };
}

const stoppable = computed(() => draft.mode === 'stream' && producer.state === 'streaming');
const button = computed(() => {
  if (draft.mode === 'record') return { label: 'Send', icon: Send };
  return stoppable.value ? { label: 'Stop stream', icon: Square } : { label: 'Start stream', icon: Play };
});

async function send(): Promise<void> {
  const { name } = producer.spec;
  const { partition, timestampMs } = draft;
  const headers = draft.headers.filter(({ key, value }) => key !== '' || value !== '');
  const extras = { headers, partition, timestampMs };
  // What is sent goes through the partitioner on screen, never through an older one.
  await producers.applyCode(producer.spec);
  await workbench.run(
    draft.mode === 'record'
      ? { type: 'producer.send', name, record: { ...draft.record, ...extras } }
      : { type: 'producer.start', name, stream: { ...draft.stream, ...extras } },
  );
}

const stop = () => workbench.run({ type: 'producer.stop', name: producer.spec.name });

const placeholders = (): MenuItem[][] => [
  Object.entries(PLACEHOLDERS.en).map(([label, hint]) => ({
    label,
    hint,
    select: () => (draft.stream.value = (draft.stream.value ?? '') + label),
  })),
];
</script>

<template>
  <UiPanel title="Send">
    <template #actions
      ><SegmentedControl v-model="draft.mode" label="What to send" :choices="MODES"
    /></template>
    <form class="stack fields" @submit.prevent="action.run(send)">
      <PayloadField v-model="draft[draft.mode].key" label="Key" absent="No key" :rows="1" />
      <PayloadField v-model="draft[draft.mode].value" label="Value" absent="Tombstone" :rows="2" />
      <HeaderFields v-model="draft.headers" />
      <div class="columns">
        <NumberField v-model="draft.partition" label="Partition" optional placeholder="By partitioner" />
        <NumberField v-model="draft.timestampMs" label="Timestamp (ms)" optional placeholder="Now" />
      </div>
      <div v-if="draft.mode === 'stream'" class="columns">
        <NumberField
          v-model="draft.stream.recordsPerSecond"
          label="Records a second"
          step="any"
          :max="MAX_RECORDS_PER_SECOND"
        />
        <NumberField v-model="draft.stream.count" label="Stop after" optional min="1" placeholder="Never" />
      </div>
      <div class="row buttons">
        <UiButton variant="quiet" small :icon="Plus" @click="draft.headers.push({ key: '', value: '' })"
          >Header</UiButton
        >
        <UiMenu v-if="draft.mode === 'stream'" label="Placeholder" :items="placeholders">
          <UiButton variant="quiet" small :icon="Braces">Placeholder</UiButton>
        </UiMenu>
        <UiButton
          class="push"
          :type="stoppable ? 'button' : 'submit'"
          :variant="stoppable ? 'plain' : 'primary'"
          :icon="button.icon"
          @click="stoppable && action.run(stop)"
        >
          {{ button.label }}
        </UiButton>
      </div>
      <SendOutcome :producer :action />
    </form>
  </UiPanel>
</template>

<style scoped>
.fields {
  gap: 10px;
}
.buttons {
  gap: 0;
}
</style>
