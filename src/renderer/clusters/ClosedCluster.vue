<script setup lang="ts">
import { CircleStop, Play, ServerOff } from '@lucide/vue';
import type { Failure } from '../../shared/outcome.ts';
import type { ScopeEntry } from '../../shared/state.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import { wordFailure } from '../workbench/store.ts';
import { startCluster } from './cluster-actions.ts';
import PortOffer from './PortOffer.vue';
import { t } from './words.ts';

defineProps<{ cluster: ScopeEntry; failure?: Failure }>();
</script>

<template>
  <EmptyState v-if="failure" :icon="ServerOff" :title="t.failed(cluster.name)" role="alert">
    {{ wordFailure(failure) }}
    <template #actions>
      <PortOffer
        v-if="failure.takenPort"
        :taken="failure.takenPort"
        @accept="startCluster(cluster.id, $event)"
      />
      <UiButton @click="startCluster(cluster.id)">{{ t.tryAgain }}</UiButton>
    </template>
  </EmptyState>
  <EmptyState v-else-if="cluster.phase === 'stopped'" :icon="CircleStop" :title="t.stopped(cluster.name)">
    {{ t.stoppedMeaning }}
    <template #actions>
      <UiButton variant="primary" :icon="Play" @click="startCluster(cluster.id)">{{ t.start }}</UiButton>
    </template>
  </EmptyState>
  <p v-else class="faint starting" role="status">{{ t.starting(cluster.name) }}</p>
</template>

<style scoped>
.starting {
  margin: auto;
  animation: appear 200ms 300ms backwards;
}
</style>
