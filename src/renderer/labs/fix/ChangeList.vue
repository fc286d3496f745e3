<script setup lang="ts">
import { Undo2 } from '@lucide/vue';
import type { SetupDifference } from '../../../shared/labs/setup.ts';
import CodeBlock from '../../ui/CodeBlock.vue';
import UiButton from '../../ui/UiButton.vue';
import { isCode, wordPath, wordValue } from './setups.ts';
import { t } from './words.ts';

defineProps<{ changes: readonly SetupDifference[]; undo?: (change: SetupDifference) => unknown }>();
</script>

<template>
  <ul>
    <li v-for="change in changes" :key="change.path.join()">
      <div class="row">
        <span class="grow mono">
          {{ wordPath(change) }}: <del class="faint">{{ wordValue(change, 'before') }}</del> →
          <ins>{{ wordValue(change, 'after') }}</ins>
        </span>
        <UiButton
          v-if="undo"
          variant="quiet"
          small
          :icon="Undo2"
          :label="t.undo(wordPath(change))"
          @click="undo(change)"
        />
      </div>
      <details v-if="isCode(change) && change.after">
        <summary class="hint">{{ t.showCode }}</summary>
        <CodeBlock :label="wordPath(change)" :code="[change.after].flat().join('\n')" wrap />
      </details>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
}
.row {
  min-height: 28px;
  padding: 2px 2px 2px 10px;
  background: var(--sunken);
  box-shadow: inset 2px 0 var(--accent);
  overflow-wrap: anywhere;
}
del,
ins {
  text-decoration: none;
}
ins {
  font-weight: 600;
}
summary {
  padding: 2px 10px;
  cursor: pointer;
}
</style>
