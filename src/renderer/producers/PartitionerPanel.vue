<script setup lang="ts">
import { FileCode } from '@lucide/vue';
import { computed, defineAsyncComponent } from 'vue';
import { PARTITIONER_TEMPLATES } from '../../shared/actors/code-templates.ts';
import type { ProducerStatus } from '../../shared/actors/producer.ts';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPanel from '../ui/UiPanel.vue';
import { useAction } from '../ui/use-action.ts';
import PartitionerPreview from './PartitionerPreview.vue';
import { useProducers } from './store.ts';
import { usePreview } from './use-preview.ts';

const CodeEditor = defineAsyncComponent(() => import('../editor/CodeEditor.vue'));

const { producer } = defineProps<{ producer: ProducerStatus }>();

const KINDS = [
  { value: false, label: "Kafka's" },
  { value: true, label: 'Your own' },
];

const dialogs = useDialogs();
const producers = useProducers();
const action = useAction();

const draft = producers.draftOf(producer.spec);
const preview = usePreview(() => producer.spec, draft);
const unapplied = computed(() => producers.hasUnappliedCode(producer.spec));
/** A real record can fail where no sample key does. */
const failure = computed(
  () => preview.value.failure ?? (unapplied.value ? undefined : (producer.lastFailure ?? undefined)),
);

const own = computed({ get: () => producer.spec.partitioner !== null, set: choose });

function choose(wanted: boolean): void {
  const submit = () => producers.save({ ...producer.spec, partitioner: wanted ? draft.code : null });
  const isTemplate = Object.values(PARTITIONER_TEMPLATES).some(
    ({ code }) => code === producer.spec.partitioner,
  );
  if (wanted || isTemplate) return void action.run(submit);
  dialogs.confirm({
    title: "Switch to Kafka's partitioner?",
    description:
      'Your code is no longer saved with the producer. It stays in the editor until this page closes.',
    submitLabel: 'Switch',
    submit,
  });
}

const templates = (): MenuItem[][] => [
  Object.values(PARTITIONER_TEMPLATES).map(({ title, code }) => ({
    label: title.en,
    select: () => (draft.code = code),
  })),
];
</script>

<template>
  <UiPanel title="Partitioner" :note="unapplied ? 'Edited. Sending applies it too.' : undefined" flush>
    <template #actions>
      <UiButton
        v-if="unapplied"
        small
        variant="primary"
        @click="action.run(() => producers.applyCode(producer.spec))"
        >Apply</UiButton
      >
      <UiMenu v-if="own" label="Templates" :items="templates">
        <UiButton variant="quiet" small :icon="FileCode">Templates</UiButton>
      </UiMenu>
      <SegmentedControl v-model="own" label="Partitioner" :choices="KINDS" />
    </template>
    <ActionError :action class="inset" />
    <div v-if="own" class="code">
      <CodeEditor v-model="draft.code" class="editor" label="Partitioner code" :failure />
    </div>
    <p v-else class="soft inset">
      By default a record with a key goes to the partition that the key hashes to, so each key keeps its
      order. Records without one fill a batch for one partition, and then move on. Choose
      <strong>Your own</strong> to route them with TypeScript or JavaScript.
    </p>
    <PartitionerPreview v-model="draft.sampleKeys" v-bind="preview" />
  </UiPanel>
</template>

<style scoped>
.inset {
  margin: 12px;
}
.code {
  height: clamp(160px, 100cqh - 334px, 340px);
  outline-offset: -1px;
}
.code:focus-within {
  outline: 1px solid var(--accent);
}
.editor {
  height: 100%;
}
</style>
