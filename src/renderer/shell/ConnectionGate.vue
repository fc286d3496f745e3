<script setup lang="ts">
import { RotateCw, Unplug } from '@lucide/vue';
import { ref, watch } from 'vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './connection-words.ts';
import { forgetWorld } from './world-stores.ts';

const workbench = useWorkbench();
const dialogs = useDialogs();
/** Through a short break the screens stay, with what was typed into them. */
const showsApp = ref(false);

watch(
  () => workbench.status,
  (status, before) => {
    if (status !== 'reconnecting') showsApp.value = status === 'open';
    if (status === 'restarting') {
      dialogs.close();
      forgetWorld();
    }
    if (status === 'open' && before === 'restarting') dialogs.tell(t.restartedTitle, t.restartedNotes);
  },
  { immediate: true },
);
</script>

<template>
  <slot v-if="showsApp" />
  <main v-else-if="workbench.status === 'lost'" class="alone" role="alert">
    <EmptyState :icon="Unplug" :title="t.lostTitle">{{ t.lostMeaning }}</EmptyState>
  </main>
  <main v-else-if="workbench.status === 'restarting'" class="alone" role="alert">
    <EmptyState :icon="RotateCw" :title="t.restartingTitle">{{ t.restartingMeaning }}</EmptyState>
  </main>
  <UiNotice v-if="workbench.status === 'reconnecting'" class="floating" tone="warn" role="status">
    {{ t.reconnecting }}
  </UiNotice>
</template>

<style scoped>
.alone {
  display: flex;
  min-height: 100%;
}
.floating {
  position: fixed;
  top: 12px;
  left: 50%;
  z-index: 100;
  translate: -50%;
}
</style>
