<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import type { Failure } from '../../shared/outcome.ts';
import CheckField from '../ui/CheckField.vue';
import { t } from './form-words.ts';

const CodeEditor = defineAsyncComponent(() => import('../editor/CodeEditor.vue'));

defineProps<{ failure: Failure | undefined }>();
const code = defineModel<string | undefined>({ required: true });

const FIELDS = {
  key: 'string | null',
  value: 'string | null',
  topic: 'string',
  partition: 'number',
  offset: 'number',
  timestampMs: 'number',
};
const API = { record: Object.entries(FIELDS).map(([name, type]) => ({ name, type, info: '' })) };

const starter = (): string => `// ${t.transformComment}
function transform(record) {
  return { key: record.key, value: record.value?.toUpperCase() ?? null };
}`;

/** What was written comes back when the box is ticked again. */
let written: string | undefined;
function setTransforms(transforms: boolean): void {
  written = code.value ?? written;
  code.value = transforms ? (written ?? starter()) : undefined;
}
</script>

<template>
  <CheckField :label="t.transforms" :model-value="code !== undefined" @update:model-value="setTransforms" />
  <CodeEditor
    v-if="code !== undefined"
    v-model="code"
    class="editor"
    :label="t.transform"
    :failure
    :api="API"
  />
</template>

<style scoped>
.editor {
  margin-top: -6px;
  overflow: clip;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
}
</style>
