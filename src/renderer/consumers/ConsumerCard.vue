<script setup lang="ts">
import { Play, Skull, Square } from '@lucide/vue';
import { computed } from 'vue';
import type { ConsumerSpec, ConsumerStatus } from '../../shared/actors/consumer.ts';
import FaultList from '../faults/FaultList.vue';
import ActionError from '../ui/ActionError.vue';
import { capitalised, formatCount, formatDuration } from '../ui/format.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useCommands } from '../workbench/use-commands.ts';
import { COMMITS, SHAPES } from './choices.ts';
import { consumerMenu } from './consumer-menu.ts';
import CrashPlanner from './CrashPlanner.vue';
import GhostNotice from './GhostNotice.vue';

const { consumer } = defineProps<{ consumer: ConsumerStatus }>();

const TONES: Record<ConsumerStatus['state'], Tone> = {
  stopped: 'neutral',
  joining: 'warn',
  running: 'good',
  stopping: 'warn',
  crashed: 'bad',
  failed: 'bad',
};

const { action, run } = useCommands();

const name = computed(() => consumer.spec.name);
const alive = computed(() => ['joining', 'running', 'stopping'].includes(consumer.state));
const change = (changes: Partial<ConsumerSpec>) =>
  run({ type: 'consumer.save', consumer: { ...consumer.spec, ...changes } });
</script>

<template>
  <article class="card stack consumer" :aria-label="`Consumer ${name}`">
    <header class="row">
      <h2 class="truncate">{{ name }}</h2>
      <UiBadge :tone="TONES[consumer.state]" role="status" aria-label="State">{{
        capitalised(consumer.state)
      }}</UiBadge>
      <span class="hint number grow truncate">
        {{ formatCount(consumer.processed) }} processed
        <template v-if="consumer.queued > 0">· {{ formatCount(consumer.queued) }} in hand</template>
        <template v-if="consumer.state === 'running' && consumer.assignment.length === 0"
          >· idle, with no partition</template
        >
      </span>
      <UiButton v-if="alive" :icon="Skull" @click="run({ type: 'consumer.crash', name })">Crash now</UiButton>
      <UiButton
        :variant="alive ? 'plain' : 'primary'"
        :icon="alive ? Square : Play"
        @click="run({ type: alive ? 'consumer.stop' : 'consumer.start', name })"
      >
        {{ alive ? 'Stop' : consumer.state === 'stopped' ? 'Start' : 'Restart' }}
      </UiButton>
      <UiMenu :label="`Actions for ${name}`" :items="() => consumerMenu(consumer.spec, run)" />
    </header>
    <div class="row wrap">
      <span class="hint lead">Commit</span>
      <SegmentedControl
        label="Commit"
        :choices="COMMITS"
        :model-value="consumer.spec.commit"
        @update:model-value="change({ commit: $event })"
      />
      <SegmentedControl
        label="Shape"
        :choices="SHAPES"
        :model-value="consumer.spec.shape"
        @update:model-value="change({ shape: $event })"
      />
      <span v-if="consumer.spec.workMs > 0" class="hint"
        >{{ formatDuration(consumer.spec.workMs) }} a record</span
      >
    </div>
    <CrashPlanner :armed="consumer.armedCrash" @arm="run({ type: 'consumer.arm', name, crash: $event })">
      <span v-if="!alive" class="hint">Start it, and watch.</span></CrashPlanner
    >
    <ActionError :action />
    <UiNotice v-if="consumer.lastFailure" :tone="consumer.state === 'failed' ? 'bad' : 'warn'" role="alert">
      {{ consumer.lastFailure.message }}
    </UiNotice>
    <GhostNotice :consumer />
    <FaultList :on="name" />
  </article>
</template>

<style scoped>
.consumer {
  gap: 8px;
  padding: 8px 12px 12px;
}
header {
  margin-right: -4px;
}
.consumer :deep(.lead) {
  width: 48px;
}
</style>
