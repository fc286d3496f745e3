<script setup lang="ts">
import { Unplug } from '@lucide/vue';
import CreateCluster from '../cluster/CreateCluster.vue';
import OpenFailure from '../cluster/OpenFailure.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { useWorkbench } from '../workbench/store.ts';
import AppFrame from './AppFrame.vue';
import { applyPreferences } from './preferences.ts';

const workbench = useWorkbench();
const dialogs = useDialogs();
applyPreferences();
</script>

<template>
  <main v-if="workbench.status === 'lost'" class="alone" role="alert">
    <EmptyState :icon="Unplug" title="Brokerlab has stopped">
      Your cluster is saved. Start Brokerlab again, and open the new link that it prints.
    </EmptyState>
  </main>
  <template v-else>
    <AppFrame v-if="workbench.state.phase === 'open'" />
    <main v-else class="alone">
      <OpenFailure v-if="workbench.state.phase === 'failed'" :failure="workbench.state.failure" />
      <CreateCluster v-else :opening="workbench.state.phase === 'opening'" />
    </main>
    <component :is="dialogs.current" />
  </template>
</template>

<style scoped>
.alone {
  display: flex;
  min-height: 100%;
}
</style>
