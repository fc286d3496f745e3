<script setup lang="ts">
import { KeyRound, Unplug } from '@lucide/vue';
import type { Failure } from '../../shared/outcome.ts';
import type { ScopeEntry } from '../../shared/state.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import { wordFailure } from '../workbench/store.ts';
import { editConnection, openConnection } from './connection-actions.ts';
import { t } from './words.ts';

defineProps<{ scope: ScopeEntry; failure?: Failure }>();
</script>

<template>
  <EmptyState v-if="scope.phase === 'opening'" :title="t.connecting(scope.name)" role="status" />
  <EmptyState
    v-else
    :icon="scope.connection?.lacksSecrets ? KeyRound : Unplug"
    :title="t.closed(scope.name)"
    :role="failure && 'alert'"
  >
    {{ failure ? wordFailure(failure) : t.addMeaning }}
    <template #actions>
      <UiButton v-if="scope.connection?.lacksSecrets" variant="primary" @click="editConnection(scope.id)">{{
        t.giveSecrets
      }}</UiButton>
      <template v-else>
        <UiButton variant="primary" @click="openConnection(scope.id)">{{ t.connect }}</UiButton>
        <UiButton @click="editConnection(scope.id)">{{ t.edit }}</UiButton>
      </template>
    </template>
  </EmptyState>
</template>
