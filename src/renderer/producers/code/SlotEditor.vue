<script setup lang="ts">
import { Bookmark, FileCode, Save, Trash2 } from '@lucide/vue';
import { computed, defineAsyncComponent } from 'vue';
import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import type { CodeSlot, ProducerStatus } from '../../../shared/actors/producer.ts';
import { language } from '../../language.ts';
import ActionError from '../../ui/ActionError.vue';
import { useDialogs } from '../../ui/dialogs.ts';
import type { MenuItem } from '../../ui/menu.ts';
import UiButton from '../../ui/UiButton.vue';
import UiMenu from '../../ui/UiMenu.vue';
import { useAction } from '../../ui/use-action.ts';
import { useProducers } from '../store.ts';
import { apiOf } from './api.ts';
import DeleteFunctionDialog from './DeleteFunctionDialog.vue';
import SaveFunctionDialog from './SaveFunctionDialog.vue';
import { codeAt, kindOf, templatesFor } from './slots.ts';
import type { Library } from './use-library.ts';
import type { Preview } from './use-preview.ts';
import { t } from './words.ts';

const CodeEditor = defineAsyncComponent(() => import('../../editor/CodeEditor.vue'));

const { producer, at, preview, logs, library } = defineProps<{
  producer: ProducerStatus;
  at: CodeSlot;
  preview: Preview;
  /** Those of the running producer. */
  logs: CodeLog[];
  library: Library;
}>();

const dialogs = useDialogs();
const producers = useProducers();
const action = useAction();
const draft = producers.draftOf(producer.spec);

const applied = computed(() => codeAt(producer.spec, at) ?? '');
const code = computed({
  get: () => draft.edits.get(at) ?? applied.value,
  set: (text) => (text === applied.value ? draft.edits.delete(at) : draft.edits.set(at, text)),
});
const isEdited = computed(() => code.value !== applied.value);
/** A real record can fail where no sample does. */
const failure = computed(() =>
  [preview.failure, isEdited.value ? null : producer.lastFailure].find((it) => it?.slot === at),
);
const output = computed(() => {
  const live = isEdited.value ? undefined : logs.find(({ slot }) => slot === at);
  const lines = (live ?? preview.logs.find(({ slot }) => slot === at))?.lines;
  return lines && { label: live ? t.console : t.previewConsole, text: lines.join('\n') };
});

function load(text: string, generator?: string): void {
  const submit = (): void => {
    code.value = text;
    if (generator) Object.assign(draft.samples, { generator, isGenerated: true });
  };
  library.giveUp(code.value, {
    title: t.overwriteTitle,
    description: t.overwriteHint,
    submitLabel: t.replace,
    submit,
  });
}

const templates = (): MenuItem[][] => [
  templatesFor(at).map((template) => ({
    label: template.title[language.value],
    hint: template.description[language.value],
    select: () => load(template.code, template.keys),
  })),
];

function saved(): MenuItem[][] {
  const kind = kindOf(at);
  return [
    library.saved.value.map((it) => ({ label: it.name, icon: Bookmark, select: () => load(it.code) })),
    [
      {
        label: t.saveAs,
        icon: Save,
        select: () => dialogs.open(SaveFunctionDialog, { library, kind, code: code.value }),
      },
      {
        label: t.deleteSaved,
        icon: Trash2,
        disabled: library.saved.value.length === 0,
        select: () => dialogs.open(DeleteFunctionDialog, { library, kind }),
      },
    ],
  ];
}
</script>

<template>
  <div class="row tools">
    <UiMenu :label="t.templates" :items="templates">
      <UiButton variant="quiet" small :icon="FileCode">{{ t.templates }}</UiButton>
    </UiMenu>
    <UiMenu :label="t.saved" :items="saved">
      <UiButton variant="quiet" small :icon="Bookmark">{{ t.saved }}</UiButton>
    </UiMenu>
    <template v-if="isEdited">
      <span class="hint truncate push">{{ t.edited }}</span>
      <UiButton small @click="load(applied)">{{ t.revert }}</UiButton>
      <UiButton small variant="primary" @click="action.run(() => producers.applyCode(producer.spec))">
        {{ t.apply }}
      </UiButton>
    </template>
  </div>
  <ActionError :action class="refusal" />
  <div class="code">
    <CodeEditor
      :key="at"
      v-model="code"
      :label="t.codeOf(t.slot(at))"
      :api="apiOf(kindOf(at))"
      :failure="failure ?? undefined"
    />
  </div>
  <div v-if="output" class="console" role="group" :aria-label="output.label" tabindex="0">
    <pre>{{ output.text }}</pre>
  </div>
</template>

<style scoped>
.tools {
  gap: 6px;
  height: 34px;
  padding: 0 8px 0 4px;
  border-bottom: 1px solid var(--line);
}
.refusal {
  margin: 12px;
}
.code {
  outline-offset: -1px;
}
.code:focus-within {
  outline: 1px solid var(--accent);
}
.code :deep(.cm-editor) {
  max-height: 400px;
}
.code,
.code :deep(.cm-content) {
  min-height: 130px;
}
/* Reversed, so that it rests on its newest line. */
.console {
  display: flex;
  flex-direction: column-reverse;
  max-height: 85px;
  padding: 6px 12px;
  overflow: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
  background: var(--sunken);
  color: var(--text-soft);
}
</style>
