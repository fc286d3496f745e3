<script setup lang="ts">
import { Play, Plus, Send, Sparkles, Square } from '@lucide/vue';
import { computed } from 'vue';
import { MAX_RECORDS_PER_SECOND, type ProducerStatus } from '../../../shared/actors/producer.ts';
import { choicesIn } from '../../ui/choice.ts';
import type { MenuItem } from '../../ui/menu.ts';
import NumberField from '../../ui/NumberField.vue';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import UiButton from '../../ui/UiButton.vue';
import UiMenu from '../../ui/UiMenu.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { useAction } from '../../ui/use-action.ts';
import { useWorkbench } from '../../workbench/store.ts';
import { useProducers } from '../store.ts';
import { t as common } from '../words.ts';
import { sendCommand, startCommand } from './commands.ts';
import HeaderFields from './HeaderFields.vue';
import PayloadField from './PayloadField.vue';
import SendOutcome from './SendOutcome.vue';
import { STREAM_EXAMPLES } from './stream-examples.ts';
import StreamPreview from './StreamPreview.vue';
import { useDestination } from './use-destination.ts';
import { t } from './words.ts';

const { producer, staleCount } = defineProps<{ producer: ProducerStatus; staleCount: number | undefined }>();

const workbench = useWorkbench();
const producers = useProducers();
const action = useAction();

const draft = producers.draftOf(producer.spec);
if (producer.state === 'streaming' && producer.stream) {
  const { key, value, recordsPerSecond, count, tombstoneEvery, commitEvery, abortEvery } = producer.stream;
  draft.mode = 'stream';
  draft.stream = {
    key,
    value,
    recordsPerSecond,
    count: count ?? undefined,
    tombstoneEvery,
    commitEvery,
    abortEvery,
  };
}

const destination = useDestination(
  () => producer.spec,
  () => staleCount,
);
const isStream = computed(() => draft.mode === 'stream');
const stoppable = computed(() => isStream.value && producer.state === 'streaming');
const button = computed(() => {
  if (!isStream.value) return { label: t.send, icon: Send };
  return stoppable.value
    ? { label: common.stopStream, icon: Square }
    : { label: common.startStream, icon: Play };
});

async function send(): Promise<void> {
  await producers.send(producer.spec, (isStream.value ? startCommand : sendCommand)(producer, draft));
}

const stop = () => workbench.run({ type: 'producer.stop', name: producer.spec.name });

const examples = (): MenuItem[][] => [
  (Object.keys(STREAM_EXAMPLES) as (keyof typeof STREAM_EXAMPLES)[]).map((name) => ({
    label: t.exampleNames[name][0],
    hint: t.exampleNames[name][1],
    select: () => Object.assign(draft.stream, { tombstoneEvery: undefined }, STREAM_EXAMPLES[name]),
  })),
];
</script>

<template>
  <UiPanel :title="t.send">
    <template #actions>
      <SegmentedControl
        v-model="draft.mode"
        :label="t.whatToSend"
        :choices="choicesIn({ record: t.oneRecord, stream: t.stream })"
      />
    </template>
    <form class="stack fields" @submit.prevent="action.run(send)">
      <PayloadField
        :key="`${draft.mode} key`"
        v-model="draft[draft.mode].key"
        field="key"
        :is-generator="isStream"
        :hint="isStream ? undefined : destination"
      />
      <PayloadField
        :key="`${draft.mode} value`"
        v-model="draft[draft.mode].value"
        field="value"
        :is-generator="isStream"
      />
      <div v-if="isStream" class="columns pace">
        <NumberField
          v-model="draft.stream.recordsPerSecond"
          :label="t.rate"
          step="any"
          :max="MAX_RECORDS_PER_SECOND"
        />
        <NumberField
          v-model="draft.stream.count"
          :label="t.stopAfter"
          optional
          min="1"
          :placeholder="t.never"
        />
        <NumberField
          v-model="draft.stream.tombstoneEvery"
          :label="t.tombstoneEvery"
          optional
          min="1"
          placeholder="–"
        />
      </div>
      <div v-if="isStream && producer.transaction" class="columns">
        <NumberField
          v-model="draft.stream.commitEvery"
          :label="t.commitEvery"
          optional
          min="1"
          :placeholder="t.byHand"
        />
        <NumberField
          v-model="draft.stream.abortEvery"
          :label="t.abortEvery"
          optional
          min="1"
          placeholder="–"
        />
      </div>
      <StreamPreview v-if="isStream" :stream="draft.stream" />
      <div class="columns">
        <NumberField v-model="draft.partition" :label="t.partition" optional :placeholder="t.byPartitioner" />
        <NumberField v-model="draft.timestampMs" :label="t.timestamp" optional :placeholder="t.now" />
      </div>
      <HeaderFields v-model="draft.headers" />
      <div class="stack footer">
        <div class="row buttons">
          <UiButton variant="quiet" small :icon="Plus" @click="draft.headers.push({ key: '', value: '' })">
            {{ t.header }}
          </UiButton>
          <UiMenu v-if="isStream" :label="t.examples" :items="examples">
            <UiButton variant="quiet" small :icon="Sparkles">{{ t.examples }}</UiButton>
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
      </div>
    </form>
  </UiPanel>
</template>

<style scoped>
.fields {
  gap: 10px;
}
.pace {
  grid-template-columns: 8fr 5fr 8fr;
  align-items: end;
  gap: 8px;
}
/* The button and its outcome stay in sight while a long form scrolls. */
.footer {
  position: sticky;
  bottom: -16px;
  gap: 8px;
  margin: 2px -12px -12px;
  padding: 8px 12px;
  border-top: 1px solid var(--line);
  background: var(--surface);
}
.fields :deep(.input) {
  scroll-margin-bottom: 110px;
}
.buttons {
  gap: 0;
}
</style>
