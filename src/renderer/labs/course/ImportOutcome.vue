<script setup lang="ts">
import { computed } from 'vue';
import { language } from '../../language.ts';
import UiButton from '../../ui/UiButton.vue';
import UiNotice from '../../ui/UiNotice.vue';
import type { Action } from '../../ui/use-action.ts';
import type { LastFile } from './use-import.ts';
import { t } from './words.ts';

const { action, last } = defineProps<{ action: Action; last: LastFile }>();
defineEmits<{ open: [name: string] }>();

/** The line with the mistake, and one on each side. */
const excerpt = computed(() => {
  const line = action.failure?.line;
  if (line === undefined) return [];
  const lines = last.text.split(/\r\n?|\n/).map((text, index) => ({ number: index + 1, text }));
  return lines.slice(Math.max(0, line - 2), line + 1);
});
</script>

<template>
  <UiNotice v-if="action.busy" role="status">{{ t.checking(last.fileName) }}</UiNotice>
  <UiNotice v-else-if="action.error" tone="bad" role="alert">
    <strong>{{ t.refused(last.fileName) }}</strong> {{ action.error }}
    <ol v-if="excerpt.length > 0" class="mono">
      <li v-for="{ number, text } in excerpt" :key="number" class="truncate">
        <span class="faint">{{ number }}</span>
        <component :is="number === action.failure?.line ? 'mark' : 'span'">{{
          text.slice(0, 200)
        }}</component>
      </li>
    </ol>
  </UiNotice>
  <UiNotice v-else-if="last.fileName" tone="good" role="status">
    {{ last.lab ? t.added(last.lab.title[language]) : t.merged(last.fileName) }}
    <template v-if="last.lab" #action>
      <UiButton small variant="primary" @click="$emit('open', last.lab.name)">{{ t.open }}</UiButton>
    </template>
  </UiNotice>
</template>

<style scoped>
ol {
  margin: 6px 0 3px;
  padding: 6px 0;
  border-radius: var(--radius-small);
  background: var(--surface);
}
li {
  white-space: pre;
}
.faint {
  display: inline-block;
  width: 52px;
  padding-right: 12px;
  text-align: right;
}
mark {
  background: var(--tone-wash);
  color: var(--bad);
  font-weight: 600;
}
</style>
