<script setup lang="ts">
import { computed } from 'vue';
import type { Payload } from '../../shared/records.ts';
import CopyButton from '../ui/CopyButton.vue';
import { formatBytes } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import { hexDumpOf, indentedJsonOf, textOf } from './payload.ts';
import PayloadText from './PayloadText.vue';
import { t } from './words.ts';

/** A long text is laid out in pieces, and only those in view. They end with a line where they can. */
const PIECES = /[^]{1,16000}(?:\n|$)|[^]{1,16000}/gu;

const { payload, view } = defineProps<{
  name: string;
  payload: Payload | null;
  /** What is no JSON falls back to text, and what is no text to hex. */
  view: 'text' | 'json' | 'hex';
  /** Its size is then not that of what is stored. */
  isDecoded: boolean;
  /** Asks for the rest of a payload that was cut short. */
  expand?: () => void;
}>();

const pieces = computed(() => {
  if (!payload) return [];
  const isHex = view === 'hex' || payload.encoding !== 'utf8';
  const text = isHex
    ? hexDumpOf(payload)
    : ((view === 'json' ? indentedJsonOf(payload) : undefined) ?? payload.data);
  return text.match(PIECES) ?? [];
});
</script>

<template>
  <section :aria-label="name">
    <div class="row heading">
      <h3 class="truncate soft">{{ name }}</h3>
      <span v-if="payload && !isDecoded" class="hint">{{ formatBytes(payload.sizeBytes) }}</span>
      <template v-if="payload?.truncated">
        <span class="hint push">{{ t.cutShort }}</span>
        <UiButton v-if="expand" small @click="expand">{{ t.showWhole(payload.sizeBytes) }}</UiButton>
      </template>
      <CopyButton v-else-if="payload" class="push" :text="textOf(payload)" :label="t.copy(name)" />
    </div>
    <div class="well" tabindex="0">
      <PayloadText v-if="pieces.length === 0" :payload />
      <pre v-for="(piece, index) in pieces" :key="index" :class="{ later: index > 0 }">{{ piece }}</pre>
    </div>
  </section>
</template>

<style scoped>
.heading {
  height: 26px;
  font-size: var(--size-small);
}
.well {
  max-height: 300px;
  padding: 8px 10px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--sunken);
}
pre {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.later {
  content-visibility: auto;
  contain-intrinsic-height: auto 3000px;
}
</style>
