<script setup lang="ts">
import { ChevronDown, ChevronRight, Play, Skull, Square } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { isRemote } from '../connections/remote.ts';
import FaultList from '../faults/FaultList.vue';
import ActionError from '../ui/ActionError.vue';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiNotice from '../ui/UiNotice.vue';
import { wordFailure } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import ApplicationPanel from './ApplicationPanel.vue';
import { consumerMenu, isAlive } from './consumer-menu.ts';
import GhostNotice from './GhostNotice.vue';
import LowLevelPanel from './LowLevelPanel.vue';
import { t } from './words.ts';

const { consumer, startsOpen } = defineProps<{ consumer: ConsumerStatus; startsOpen: boolean }>();

const TONES: Record<ConsumerStatus['state'], Tone> = {
  stopped: 'neutral',
  joining: 'warn',
  running: 'good',
  stopping: 'warn',
  crashed: 'bad',
  failed: 'bad',
};

const { action, run } = useCommands();

const isOpen = ref(startsOpen);
const name = computed(() => consumer.spec.name);
const isLowLevel = computed(() => consumer.spec.shape === 'low-level');
const alive = computed(() => isAlive(consumer));
const summary = computed(() => {
  const { processed, queued, state, assignment } = consumer;
  if (isLowLevel.value) return t.read(processed);
  const isIdle = state === 'running' && assignment.length === 0;
  return [t.processed(processed), queued > 0 && t.inHand(queued), isIdle && t.idle]
    .filter(Boolean)
    .join(' · ');
});
</script>

<template>
  <article class="card stack consumer" :aria-label="t.consumer(name)">
    <header class="row">
      <UiButton
        v-if="!isLowLevel"
        class="fold"
        variant="quiet"
        small
        :icon="isOpen ? ChevronDown : ChevronRight"
        :label="t.showCode"
        :aria-pressed="isOpen"
        @click="isOpen = !isOpen"
      />
      <h2 class="truncate">{{ name }}</h2>
      <UiBadge :tone="TONES[consumer.state]" role="status" :aria-label="t.state">{{
        t.states[consumer.state]
      }}</UiBadge>
      <span class="hint number grow truncate">{{ summary }}</span>
      <UiButton
        v-if="alive && !isLowLevel && !isRemote()"
        :icon="Skull"
        @click="run({ type: 'consumer.crash', name })"
        >{{ t.crashNow }}</UiButton
      >
      <UiButton
        v-if="alive || !isLowLevel"
        :variant="alive ? 'plain' : 'primary'"
        :icon="alive ? Square : Play"
        @click="run({ type: alive ? 'consumer.stop' : 'consumer.start', name })"
      >
        {{ alive ? t.stop : consumer.state === 'stopped' ? t.start : t.restart }}
      </UiButton>
      <UiMenu :label="t.actionsFor(name)" :items="() => consumerMenu(consumer, run)" />
    </header>
    <LowLevelPanel v-if="isLowLevel" :consumer :run />
    <ApplicationPanel v-else :consumer :run :is-open />
    <ActionError :action />
    <UiNotice v-if="consumer.lastFailure" :tone="alive ? 'warn' : 'bad'" role="alert">{{
      wordFailure(consumer.lastFailure)
    }}</UiNotice>
    <GhostNotice :consumer />
    <FaultList :on="name" />
  </article>
</template>

<style scoped>
.consumer {
  gap: 10px;
  padding: 8px 12px 12px;
  container-type: inline-size;
}
header {
  margin-right: -4px;
}
.fold {
  margin: 0 -6px;
}
.consumer :deep(.lead) {
  flex: none;
  width: 40px;
}
</style>
