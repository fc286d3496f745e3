<script setup lang="ts">
import { Check, ChevronRight, Search } from '@lucide/vue';
import { computed, nextTick, ref, useId, useTemplateRef, watch } from 'vue';
import KeyCaps from '../shell/KeyCaps.vue';
import { actionLabels } from '../shell/words.ts';
import { useModal } from '../ui/use-modal.ts';
import { search, type Entry } from './search.ts';
import { t } from './words.ts';

const MOST_SHOWN = 60;

const { entries, perform } = defineProps<{
  entries: readonly Entry[];
  perform: (work: () => unknown) => unknown;
}>();
const emit = defineEmits<{ close: [] }>();

const id = useId();
useModal(useTemplateRef('dialog'));

const query = ref('');
const matches = computed(() => search(entries, query.value));
const shown = computed(() => matches.value.slice(0, MOST_SHOWN));
const active = ref(0);

function activate(index: number): void {
  active.value = (index + shown.value.length) % shown.value.length || 0;
  document.getElementById(`${id}-${active.value}`)?.scrollIntoView({ block: 'nearest' });
}
watch(query, () => activate(0), { flush: 'post' });

/** The palette closes first, so that a dialog which the entry opens knows where to return the focus. */
async function choose(entry: Entry | undefined): Promise<void> {
  if (!entry) return;
  emit('close');
  await nextTick();
  perform(entry.select);
}

function onKey(event: KeyboardEvent): void {
  // While Chinese is being composed, these keys belong to the input method.
  if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Enter'].includes(event.key)) return;
  event.preventDefault();
  if (event.key === 'Enter') void choose(shown.value[active.value]);
  else activate(active.value + (event.key === 'ArrowDown' ? 1 : -1));
}
</script>

<template>
  <dialog
    ref="dialog"
    class="modal"
    :aria-label="actionLabels.palette"
    @cancel.prevent="emit('close')"
    @click.self="emit('close')"
  >
    <label class="row query">
      <Search class="faint" />
      <input
        v-model="query"
        class="grow"
        role="combobox"
        spellcheck="false"
        autocomplete="off"
        :placeholder="t.placeholder"
        :aria-label="t.placeholder"
        :aria-expanded="shown.length > 0"
        :aria-controls="id"
        :aria-activedescendant="shown.length > 0 ? `${id}-${active}` : undefined"
        @keydown="onKey"
      />
    </label>
    <ul v-show="shown.length > 0" :id role="listbox" :aria-label="t.results">
      <li
        v-for="(entry, index) in shown"
        :id="`${id}-${index}`"
        :key="index"
        class="row"
        role="option"
        :aria-selected="index === active"
        @pointermove="active = index"
        @click="choose(entry)"
      >
        <component :is="entry.icon ?? ChevronRight" class="soft" />
        <template v-if="entry.subject">
          <span class="soft truncate subject">{{ entry.subject }}</span>
          <ChevronRight class="faint" />
        </template>
        <span class="truncate label" :class="{ danger: entry.danger }">{{ entry.label }}</span>
        <span class="hint truncate grow">{{ entry.hint }}</span>
        <Check v-if="entry.checked" class="soft" />
        <KeyCaps v-if="entry.keys?.length" :keys="entry.keys" aria-hidden="true" />
        <span class="hint kind">{{ entry.kind }}</span>
      </li>
    </ul>
    <p v-if="shown.length === 0" class="hint note" role="status">{{ t.nothing }}</p>
    <p v-else-if="matches.length > shown.length" class="hint note">
      {{ t.more(matches.length - shown.length) }}
    </p>
  </dialog>
</template>

<style scoped>
dialog {
  width: 640px;
  margin-top: 14vh;
}
.query {
  gap: 10px;
  padding: 0 16px;
}
input {
  height: 48px;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
  font-size: var(--size-large);
}
input::placeholder {
  color: var(--text-faint);
}
ul {
  max-height: min(52vh, 420px);
  padding: 6px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  scroll-padding: 6px;
}
li {
  height: 34px;
  padding: 0 10px;
  border-radius: var(--radius);
  cursor: pointer;
}
li[aria-selected='true'] {
  background: var(--pressed);
}
li[aria-selected='true'] :is(.hint, :deep(kbd)) {
  color: var(--text-soft);
}
.subject {
  margin-right: -4px;
}
.subject + .lucide {
  margin-right: -4px;
}
.danger {
  color: var(--bad);
}
.kind {
  flex: none;
  min-width: 64px;
  text-align: right;
}
.note {
  padding: 10px 16px;
  border-top: 1px solid var(--line);
}
</style>
