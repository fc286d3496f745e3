<script setup lang="ts">
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { Compartment } from '@codemirror/state';
import { basicSetup, EditorView } from 'codemirror';
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';
import type { Failure } from '../../shared/outcome.ts';
import { completeApi, type CodeApi } from './completion.ts';
import { failureMarker, showFailure } from './failure-marker.ts';
import { theme } from './theme.ts';
import { wordingOf } from './words.ts';

const {
  label,
  failure,
  api = {},
} = defineProps<{ label: string; failure: Failure | undefined; api?: CodeApi }>();
const code = defineModel<string>({ required: true });

const wording = new Compartment();
const host = useTemplateRef('host');
const view = new EditorView({
  doc: code.value,
  extensions: [
    basicSetup,
    javascript({ typescript: true }),
    javascriptLanguage.data.of({ autocomplete: completeApi(() => api) }),
    theme,
    failureMarker,
    EditorView.lineWrapping,
    wording.of(wordingOf(label)),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) code.value = state.doc.toString();
    }),
  ],
});

onMounted(() => host.value?.append(view.dom));
onBeforeUnmount(() => view.destroy());

watch(code, (insert) => {
  const { doc } = view.state;
  if (insert !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert } });
});
watch(
  () => wordingOf(label),
  (words) => view.dispatch({ effects: wording.reconfigure(words) }),
);
watch(
  () => failure,
  () => view.dispatch({ effects: showFailure.of(failure) }),
  { immediate: true },
);
</script>

<template>
  <div ref="host" />
</template>
