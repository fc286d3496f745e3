<script setup lang="ts">
import { computed } from 'vue';
import { SHORTCUTS, type ActionId } from '../../shared/app-actions.ts';
import UiDialog from '../ui/UiDialog.vue';
import KeyCaps from './KeyCaps.vue';
import { keysOf } from './shortcuts.ts';
import { actionLabels, t } from './words.ts';

const rows = computed(() => [
  ...(Object.keys(SHORTCUTS) as ActionId[]).map((id) => ({ label: actionLabels[id], keys: keysOf(id) })),
  { label: t.pause, keys: [t.space] },
  { label: t.step, keys: ['.'] },
  { label: t.closeDialog, keys: ['Esc'] },
]);
</script>

<template>
  <UiDialog :title="actionLabels.shortcuts">
    <dl>
      <div v-for="{ label, keys } in rows" :key="label" class="row">
        <dt class="grow">{{ label }}</dt>
        <dd><KeyCaps :keys /></dd>
      </div>
    </dl>
  </UiDialog>
</template>

<style scoped>
.row {
  height: 32px;
  border-top: 1px solid var(--line);
}
</style>
