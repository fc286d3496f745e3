<script setup lang="ts">
import { Check, ChevronRight, Hourglass, X } from '@lucide/vue';
import { TabsList, TabsTrigger } from 'reka-ui';
import { computed } from 'vue';
import type { PipelineView } from '../../../shared/actors/pipeline.ts';
import type { ProducerSpec } from '../../../shared/actors/producer.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { stageLines, STAGES, traceSteps } from './stage-lines.ts';
import { t } from './words.ts';

const { spec, settings, view } = defineProps<{
  spec: ProducerSpec;
  settings: ProducerSettings;
  view: PipelineView;
}>();

const ICONS = { passed: Check, waiting: Hourglass, failed: X };
const TONES = { passed: 'good', waiting: 'warn', failed: 'bad' };

const stages = computed(() => {
  const lines = stageLines(spec, settings, view.insides);
  const steps = view.trace ? traceSteps(view.trace) : {};
  return STAGES.map((name) => ({ name, line: lines[name], step: steps[name] }));
});
</script>

<template>
  <section class="card strip" :aria-label="t.pipeline">
    <span class="caption side">{{ t.stage }}</span>
    <TabsList class="stages" :aria-label="t.pipeline">
      <TabsTrigger v-for="({ name, line }, index) in stages" :key="name" :value="name" class="stage">
        <ChevronRight v-if="index < stages.length - 1" class="faint onward" />
        <strong class="truncate">{{ t.stages[name] }}</strong>
        <span class="hint number truncate">{{ line }}</span>
      </TabsTrigger>
    </TabsList>
    <span class="caption side trace">{{ t.lastRecord }}</span>
    <ol v-if="view.trace" class="stages trace" :aria-label="t.lastRecord">
      <li
        v-for="{ name, step } in stages"
        :key="name"
        class="row number"
        :title="step && `${t.lastRecord}: ${step.text}`"
      >
        <template v-if="step">
          <component :is="ICONS[step.state]" class="toned" :data-tone="TONES[step.state]" />
          <span class="truncate">{{ step.text }}</span>
        </template>
      </li>
    </ol>
    <p v-else class="row hint trace untraced">{{ t.noTrace }}</p>
  </section>
</template>

<style scoped>
.strip {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  overflow: clip;
}
.side {
  display: flex;
  align-items: center;
  padding: 0 12px 0 14px;
  border-right: 1px solid var(--line);
}
.stages {
  display: grid;
  grid-template-columns: 0.85fr 0.9fr 1.1fr 1.05fr 0.95fr 1.15fr;
}
.stage {
  position: relative;
  display: flex;
  flex-direction: column;
  min-width: 0;
  padding: 8px 20px 8px 12px;
  outline-offset: -2px;
}
.stage > .truncate {
  max-width: 100%;
}
.stage:hover {
  background: var(--hover);
}
.stage[aria-selected='true'] {
  background: color-mix(in srgb, var(--accent) 6%, transparent);
  box-shadow: inset 0 -2px var(--accent);
}
.stage[aria-selected='true'] strong {
  color: var(--accent);
}
.onward {
  position: absolute;
  top: calc(50% - 7px);
  right: 4px;
}
.trace {
  height: 30px;
  border-top: 1px solid var(--line);
  background: var(--canvas);
  font-size: var(--size-small);
}
li {
  gap: 4px;
  padding-left: 12px;
  color: var(--text-soft);
}
.untraced {
  padding: 0 12px;
}
@container (width < 900px) {
  .strip {
    grid-template-columns: minmax(0, 1fr);
  }
  .side {
    display: none;
  }
}
</style>
