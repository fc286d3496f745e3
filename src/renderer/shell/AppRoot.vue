<script setup lang="ts">
import { Unplug } from '@lucide/vue';
import { watch, watchEffect } from 'vue';
import DropZone from '../files/DropZone.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { useWorkbench } from '../workbench/store.ts';
import { listenForActions } from './action-sources.ts';
import AppFrame from './AppFrame.vue';
import { applyPreferences } from './preferences.ts';
import { useRoute } from './route.ts';
import { screenNamed } from './screens.ts';
import { t } from './words.ts';
import { forgetWorld, worldKeyOf } from './world-stores.ts';

const workbench = useWorkbench();
const dialogs = useDialogs();
const route = useRoute();

applyPreferences();
listenForActions();
watchEffect(() => (document.title = workbench.scope ? `${workbench.scope.name} – Brokerlab` : 'Brokerlab'));

// These run before the screens are drawn again. A dialog left open would act on the wrong world.
watch(() => worldKeyOf(workbench.state), forgetWorld);
watch(
  () => workbench.scope?.id,
  (_, previous) => {
    if (previous === undefined) return;
    dialogs.close();
    route.go(screenNamed(route.screen).name);
  },
);
</script>

<template>
  <main v-if="workbench.status === 'lost'" class="alone" role="alert">
    <EmptyState :icon="Unplug" :title="t.lostTitle">{{ t.lostMeaning }}</EmptyState>
  </main>
  <template v-else-if="workbench.status === 'open'">
    <AppFrame />
    <DropZone v-if="route.screen !== 'labs'" />
    <component :is="dialogs.current" />
  </template>
</template>

<style scoped>
.alone {
  display: flex;
  min-height: 100%;
}
</style>
