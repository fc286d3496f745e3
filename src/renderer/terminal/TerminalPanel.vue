<script setup lang="ts">
import { Play, Plus, Square, SquareTerminal, X } from '@lucide/vue';
import ActionError from '../ui/ActionError.vue';
import UiButton from '../ui/UiButton.vue';
import { useCommands } from '../workbench/use-commands.ts';
import { useTerminal } from './store.ts';
import TerminalTab from './TerminalTab.vue';
import { t } from './words.ts';

const terminal = useTerminal();
const { action, run } = useCommands();

const toolIn = (tab: string): string | undefined =>
  terminal.statusOf(tab)?.running?.replace(/^kafka-|\.sh$/g, '');
</script>

<template>
  <div class="terminal">
    <TerminalTab :key="terminal.current" :tab="terminal.current" />
    <div class="side" role="group" :aria-label="t.tabs">
      <div class="row tools">
        <UiButton
          v-if="toolIn(terminal.current)"
          small
          :icon="Square"
          @click="run({ type: 'terminal.interrupt', tab: terminal.current })"
          >{{ t.stop }}</UiButton
        >
        <UiButton
          class="push"
          variant="quiet"
          small
          :icon="Plus"
          :label="t.newTab"
          :disabled="!terminal.canAdd"
          @click="terminal.add"
        />
        <UiButton
          variant="quiet"
          small
          :icon="X"
          :label="t.closeTab"
          @click="action.run(() => terminal.close(terminal.current))"
        />
      </div>
      <button
        v-for="tab in terminal.tabs"
        :key="tab"
        class="row choice"
        :aria-pressed="tab === terminal.current"
        @click="terminal.current = tab"
      >
        <component :is="toolIn(tab) ? Play : SquareTerminal" class="faint" />
        <span class="truncate">{{ toolIn(tab) ?? t.tab(tab) }}</span>
      </button>
      <ActionError :action />
    </div>
  </div>
</template>

<style scoped>
.terminal {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 164px;
  height: 100%;
}
.side {
  padding: 4px;
  overflow: auto;
  border-left: 1px solid var(--line);
}
.tools {
  gap: 2px;
  margin-bottom: 4px;
}
.choice {
  width: 100%;
  height: 26px;
  padding: 0 8px;
  border-radius: var(--radius);
  font-size: var(--size-small);
}
.choice:hover {
  background: var(--hover);
}
.choice[aria-pressed='true'] {
  background: var(--pressed);
  font-weight: 500;
}
</style>
