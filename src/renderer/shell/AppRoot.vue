<script setup lang="ts">
import { watch, watchEffect } from 'vue';
import DropZone from '../files/DropZone.vue';
import { takeOpenedFiles } from '../files/opened-files.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';
import { listenForActions } from './action-sources.ts';
import AppFrame from './AppFrame.vue';
import ConnectionGate from './ConnectionGate.vue';
import { applyPreferences } from './preferences.ts';
import { useRoute } from './route.ts';
import { screenNamed } from './screens.ts';
import { forgetWorld, worldKeyOf } from './world-stores.ts';

const workbench = useWorkbench();
const dialogs = useDialogs();
const route = useRoute();

applyPreferences();
listenForActions();
void takeOpenedFiles();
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
  <ConnectionGate>
    <AppFrame />
    <DropZone v-if="route.screen !== 'labs'" />
    <component :is="dialogs.current" />
  </ConnectionGate>
</template>
