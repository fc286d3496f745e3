<script setup lang="ts">
import { ServerOff } from '@lucide/vue';
import type { Failure } from '../../shared/outcome.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import { confirmDeleteCluster } from './delete-cluster.ts';

defineProps<{ failure: Failure }>();

const workbench = useWorkbench();
const action = useAction();
</script>

<template>
  <EmptyState :icon="ServerOff" title="The cluster could not be opened" role="alert">
    {{ action.error ?? failure.message }}
    <template #actions>
      <UiButton variant="primary" @click="action.run(() => workbench.call('openCluster', {}))"
        >Try again</UiButton
      >
      <UiButton @click="confirmDeleteCluster">Delete the cluster…</UiButton>
    </template>
  </EmptyState>
</template>
