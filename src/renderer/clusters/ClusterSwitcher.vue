<script setup lang="ts">
import { ChevronsUpDown } from '@lucide/vue';
import { computed } from 'vue';
import { actionsOf } from '../../shared/app-actions.ts';
import { useAppActions } from '../shell/app-actions.ts';
import logo from '../shell/logo.svg';
import UiMenu from '../ui/UiMenu.vue';
import { useWorkbench } from '../workbench/store.ts';
import { scopeItems, stateOf } from './cluster-actions.ts';
import { t } from './words.ts';

defineProps<{ compact: boolean }>();

const workbench = useWorkbench();
const actions = useAppActions();

const name = computed(() => workbench.scope?.name ?? 'Brokerlab');
const items = () => [scopeItems(), actions.items(actionsOf('cluster')), actions.items(actionsOf('file'))];
</script>

<template>
  <UiMenu :label="t.switcher" :items align="start">
    <button class="side-item switcher" :title="name">
      <img :src="logo" alt="" width="24" height="24" />
      <span class="visually-hidden">{{ t.switcher }}: </span>
      <span :class="compact ? 'visually-hidden' : 'grow'">
        <strong class="truncate">{{ name }}</strong>
        <span class="caption truncate">{{ workbench.scope ? stateOf(workbench.scope) : t.noCluster }}</span>
      </span>
      <ChevronsUpDown v-if="!compact" class="faint" />
    </button>
  </UiMenu>
</template>

<style scoped>
.switcher {
  height: 40px;
  padding: 0 4px;
  color: var(--text);
}
.truncate {
  display: block;
  line-height: 16px;
}
</style>
