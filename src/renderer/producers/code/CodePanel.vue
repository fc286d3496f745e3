<script setup lang="ts">
import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import type { CodeSlot, ProducerStatus } from '../../../shared/actors/producer.ts';
import ActionError from '../../ui/ActionError.vue';
import UiPanel from '../../ui/UiPanel.vue';
import type { Action } from '../../ui/use-action.ts';
import SlotEditor from './SlotEditor.vue';
import { codeAt } from './slots.ts';
import type { Library } from './use-library.ts';
import type { Preview } from './use-preview.ts';

/** A stage that takes the user's code: its editor or, without code, what it is for; then its preview. */
defineProps<{
  title: string;
  about: string;
  producer: ProducerStatus;
  at: CodeSlot;
  preview: Preview;
  logs: CodeLog[];
  library: Library;
  action: Action;
}>();
</script>

<template>
  <UiPanel :title flush>
    <template #actions><slot name="actions" /></template>
    <ActionError :action class="inset" />
    <SlotEditor v-if="codeAt(producer.spec, at) !== null" :producer :at :preview :logs :library />
    <p v-else class="soft inset">{{ about }}</p>
    <slot />
  </UiPanel>
</template>

<style scoped>
.inset {
  margin: 12px;
}
</style>
