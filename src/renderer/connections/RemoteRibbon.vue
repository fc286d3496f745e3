<script setup lang="ts">
import { Globe, Lock, LockOpen } from '@lucide/vue';
import { computed } from 'vue';
import type { ScopeEntry } from '../../shared/state.ts';
import { useAppActions } from '../shell/app-actions.ts';
import { t } from './words.ts';

const { scope } = defineProps<{ scope: ScopeEntry }>();

const actions = useAppActions();
const isLocked = computed(() => scope.connection?.isLocked !== false);
</script>

<template>
  <section class="row" :class="{ unlocked: !isLocked }" :aria-label="t.real">
    <Globe />
    <strong class="truncate">{{ t.realNamed(scope.name) }}</strong>
    <template v-if="scope.phase === 'open'">
      <component :is="isLocked ? Lock : LockOpen" />
      <span role="status">{{ isLocked ? t.locked : t.unlocked }}</span>
      <button @click="actions.perform(isLocked ? 'cluster.unlock' : 'cluster.lock')">
        {{ isLocked ? t.unlock : t.lock }}
      </button>
    </template>
  </section>
</template>

<style scoped>
section.row.unlocked {
  background: var(--bad-fill);
}
strong {
  margin-right: 12px;
}
button {
  padding: 0 8px;
  border: 1px solid currentcolor;
  border-radius: var(--radius-small);
  outline-color: currentcolor;
  color: inherit;
  line-height: 16px;
}
</style>
