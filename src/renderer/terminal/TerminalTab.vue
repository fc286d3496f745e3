<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import ActionError from '../ui/ActionError.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { useTerminal } from './store.ts';
import TerminalOutput from './TerminalOutput.vue';
import TerminalPrompt from './TerminalPrompt.vue';
import { useLines } from './use-lines.ts';
import { t } from './words.ts';

const { tab } = defineProps<{ tab: string }>();

const terminal = useTerminal();
const world = useWorld();
const { action, run } = useCommands();
const prompt = useTemplateRef('prompt');

const status = computed(() => terminal.statusOf(tab));
const lines = useLines(tab, () => status.value?.lastLineId ?? 0);
const mode = computed(() =>
  status.value?.takesInput ? 'input' : status.value?.running ? 'busy' : 'command',
);
const draft = computed({
  get: () => terminal.drafts.get(tab) ?? '',
  set: (text) => terminal.drafts.set(tab, text),
});
const examples = computed(() => {
  const { brokers, topics } = world.value.cluster;
  const server = `--bootstrap-server ${(brokers.find(({ state }) => state === 'running') ?? brokers[0])?.address}`;
  const topic = topics.find(({ internal }) => !internal)?.name;
  return [
    `kafka-topics.sh ${server} ${topic ? '--describe' : '--create --topic orders --partitions 3'}`,
    `kafka-console-producer.sh ${server} --topic ${topic ?? 'orders'}`,
    `kafka-console-consumer.sh ${server} --topic ${topic ?? 'orders'} --from-beginning`,
  ];
});

async function submit(text: string): Promise<void> {
  if (mode.value === 'input') return void run({ type: 'terminal.input', tab, text });
  const line = text.trim();
  terminal.remember(line);
  if (!(await run({ type: 'terminal.run', tab, line }))) draft.value ||= line;
}

function offer(line: string): void {
  draft.value = line;
  prompt.value?.focus();
}

/** A click goes to the prompt, but a selection is left for copying. */
function onClick(): void {
  if (getSelection()?.isCollapsed) prompt.value?.focus();
}

// A lab opens the terminal, and draws it again at each scrub, while the learner's keys are meant for the lab.
onMounted(() => document.activeElement?.closest('[data-keeps-focus]') ?? prompt.value?.focus());
</script>

<template>
  <div class="tab">
    <div class="scroller" tabindex="0" @click="onClick">
      <div class="content">
        <div v-if="lines.length === 0" class="examples">
          <p class="hint">{{ t.intro }}</p>
          <button v-for="line in examples" :key="line" class="mono soft" @click="offer(line)">
            {{ line }}
          </button>
        </div>
        <TerminalOutput :lines />
        <ActionError :action />
      </div>
    </div>
    <TerminalPrompt
      ref="prompt"
      v-model="draft"
      :mode
      @submit="submit"
      @interrupt="run({ type: 'terminal.interrupt', tab })"
    />
  </div>
</template>

<style scoped>
.tab {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  min-height: 0;
}
/* A reversed column stays at its end as lines come, and stays put once the reader scrolls away. */
.scroller {
  display: flex;
  flex-direction: column-reverse;
  overflow: auto;
  outline-offset: -2px;
}
.content {
  flex: 1 0 auto;
  padding: 8px 12px;
}
.examples {
  display: grid;
  justify-items: start;
  gap: 2px;
}
.examples button {
  min-height: 24px;
  text-align: left;
}
.examples button:hover {
  color: var(--accent);
}
</style>
