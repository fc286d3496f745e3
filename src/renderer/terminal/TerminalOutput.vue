<script setup lang="ts">
import { Info } from '@lucide/vue';
import { computed } from 'vue';
import type { TerminalLine } from '../../shared/terminal.ts';
import { language } from '../language.ts';
import { wordRefusal } from '../refusals/translate.ts';
import CopyButton from '../ui/CopyButton.vue';
import { t } from './words.ts';

const { lines } = defineProps<{ lines: readonly TerminalLine[] }>();

const PROMPTS: Partial<Record<TerminalLine['kind'], string>> = { command: '$ ', input: '> ' };

/** Neighbours of one kind share an element, so a thousand records are one piece of text. */
const blocks = computed(() => {
  const joined: TerminalLine[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (line.kind === 'note') joined.push(line);
    else if (line.kind === 'refusal') joined.push({ ...line, text: wordRefusal(line.text) });
    else if (last?.kind === 'output' && line.kind === 'output') last.text += `\n${line.text}`;
    else joined.push({ ...line, text: (line.text === '^C' ? '' : (PROMPTS[line.kind] ?? '')) + line.text });
  }
  return joined;
});
</script>

<template>
  <div role="log" :aria-label="t.output">
    <template v-for="block in blocks" :key="block.id">
      <div v-if="block.kind === 'note'" class="note" data-tone="accent">
        <Info class="toned" />
        <div>
          <p>{{ block.note[language] }}</p>
          <code v-if="block.line"
            ><span
              v-for="(word, index) in block.line.split(/( )/)"
              :key="index"
              :class="{ flag: word.startsWith('--') }"
              >{{ word }}</span
            ></code
          >
        </div>
        <CopyButton v-if="block.line" :text="block.line" :label="t.copyLine" />
      </div>
      <pre v-else :data-kind="block.kind" :lang="block.kind === 'refusal' ? undefined : 'en'">{{
        `${block.text}\n`
      }}</pre>
    </template>
  </div>
</template>

<style scoped>
pre {
  margin: 0;
  line-height: 18px;
}
pre:not([data-kind='output']) {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
[data-kind='command'] {
  font-weight: 600;
}
[data-kind='command']:not(:first-child) {
  margin-top: 8px;
}
[data-kind='input'] {
  color: var(--text-soft);
}
[data-kind='warning'] {
  color: var(--warn);
}
[data-kind='error'],
[data-kind='refusal'] {
  color: var(--bad);
}
.note {
  display: flex;
  gap: 8px;
  width: fit-content;
  margin: 4px 0;
  padding: 4px 8px;
  border-radius: var(--radius);
  background: var(--tone-wash);
  font-size: var(--size-small);
  line-height: 18px;
  overflow-wrap: anywhere;
}
.flag {
  white-space: nowrap;
}
.note > .lucide {
  margin-top: 2px;
}
</style>
