<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { complete } from './completion.ts';
import { useTerminal } from './store.ts';
import { t } from './words.ts';

const { mode } = defineProps<{ mode: 'command' | 'input' | 'busy' }>();
const emit = defineEmits<{ submit: [text: string]; interrupt: [] }>();
const text = defineModel<string>({ required: true });

const MAX_CANDIDATES = 60;

const terminal = useTerminal();
const world = useWorld();
const tools = useQuery('listTools', () => ({}));
const field = useTemplateRef('field');
const candidates = ref<string[]>([]);
/** How far back in the history the text is from, and what had been typed before. */
const recall = { steps: 0, draft: '' };
const hint = computed(() => {
  if (mode === 'command') return t.commandHint;
  return world.value.clock.paused ? t.pausedHint : { input: t.inputHint, busy: t.busyHint }[mode];
});

function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, shiftKey, isComposing } = event;
  const { selectionStart: start, selectionEnd: end } = event.target as HTMLTextAreaElement;
  // Enter and the arrows belong to an input method while it composes.
  if (isComposing) return;
  candidates.value = [];
  const [before, after] = [text.value.slice(0, start), text.value.slice(end)];
  const isCommand = mode === 'command';
  if (ctrlKey && key === 'c' && start === end) cancel();
  else if (ctrlKey && key === 'd' && mode === 'input') emit('interrupt');
  else if (key === 'Enter' && !shiftKey && !(isCommand && before.endsWith('\\'))) submit();
  else if (key === 'Tab' && !shiftKey && isCommand && before.trim() !== '') void finish(before, after);
  else if (key === 'ArrowUp' && isCommand && !before.includes('\n')) stepBack(1);
  else if (key === 'ArrowDown' && isCommand && !after.includes('\n')) stepBack(-1);
  else return;
  event.preventDefault();
}

function reset(): void {
  text.value = '';
  recall.steps = 0;
}

function cancel(): void {
  if (mode !== 'command') emit('interrupt');
  reset();
}

function submit(): void {
  if (mode === 'busy' || (mode === 'command' && text.value.trim() === '')) return;
  emit('submit', text.value);
  reset();
}

async function finish(before: string, after: string): Promise<void> {
  const completion = complete(before, tools.value ?? [], world.value);
  text.value = completion.text + after;
  if (completion.candidates.length > 1) candidates.value = completion.candidates;
  await nextTick();
  field.value?.setSelectionRange(completion.text.length, completion.text.length);
}

function stepBack(steps: number): void {
  if (recall.steps === 0) recall.draft = text.value;
  recall.steps = Math.min(Math.max(recall.steps + steps, 0), terminal.history.length);
  text.value = recall.steps === 0 ? recall.draft : (terminal.history.at(-recall.steps) ?? '');
}

defineExpose({ focus: () => field.value?.focus() });
</script>

<template>
  <div class="prompt mono">
    <ul v-if="candidates.length > 0" class="row wrap soft" :aria-label="t.completions" aria-live="polite">
      <li v-for="candidate in candidates.slice(0, MAX_CANDIDATES)" :key="candidate">{{ candidate }}</li>
      <li v-if="candidates.length > MAX_CANDIDATES">…</li>
    </ul>
    <span class="sign" aria-hidden="true">{{ { command: '$', input: '>', busy: '…' }[mode] }}</span>
    <textarea
      ref="field"
      v-model="text"
      rows="1"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      :aria-label="mode === 'input' ? t.input : t.command"
      :placeholder="hint"
      @keydown="onKey"
    />
  </div>
</template>

<style scoped>
.prompt {
  display: grid;
  grid-template-columns: 2ch minmax(0, 1fr);
  padding: 6px 12px;
  border-top: 1px solid var(--line);
  line-height: 18px;
}
.prompt:focus-within {
  box-shadow: inset 2px 0 var(--accent);
}
ul {
  grid-column: 1 / -1;
  gap: 0 20px;
  max-height: 72px;
  margin-bottom: 4px;
  overflow: hidden;
}
.sign {
  color: var(--accent);
  font-weight: 600;
}
textarea {
  max-height: 90px;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
  color: inherit;
  font: inherit;
  resize: none;
  field-sizing: content;
}
textarea::placeholder {
  color: var(--text-faint);
}
</style>
