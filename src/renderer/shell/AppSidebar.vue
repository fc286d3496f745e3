<script setup lang="ts">
import { Keyboard, PanelLeftClose, PanelLeftOpen, Search, SunMoon } from '@lucide/vue';
import { actionsOf } from '../../shared/app-actions.ts';
import ClusterSwitcher from '../clusters/ClusterSwitcher.vue';
import { isRemote } from '../connections/remote.ts';
import ActiveFaults from '../faults/ActiveFaults.vue';
import LedgerCounters from '../ledger/LedgerCounters.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import { useWorkbench } from '../workbench/store.ts';
import { useAppActions } from './app-actions.ts';
import BootstrapAddress from './BootstrapAddress.vue';
import KeyCaps from './KeyCaps.vue';
import { useLayout } from './layout.ts';
import ScreenLinks from './ScreenLinks.vue';
import { keysOf } from './shortcuts.ts';
import { actionLabels, t } from './words.ts';

defineProps<{ worldKey: string }>();

const workbench = useWorkbench();
const layout = useLayout();
const actions = useAppActions();

const preferences = () => [actions.items(actionsOf('theme')), actions.items(actionsOf('language'))];
</script>

<template>
  <header class="sidebar" :class="{ rail: layout.rail }">
    <ClusterSwitcher :compact="layout.rail" />
    <button class="side-item" :title="actionLabels.palette" @click="actions.perform('palette')">
      <Search />
      <span :class="layout.rail ? 'visually-hidden' : 'grow'">{{ t.search }}</span>
      <KeyCaps v-if="!layout.rail" :keys="keysOf('palette')" aria-hidden="true" />
    </button>
    <ScreenLinks :compact="layout.rail" />
    <div v-if="workbench.scope?.phase === 'open' && !isRemote()" :key="worldKey" class="world">
      <template v-if="!layout.rail">
        <LedgerCounters />
        <ActiveFaults class="faults" />
      </template>
      <BootstrapAddress v-if="workbench.scope.kind === 'cluster'" class="address" :compact="layout.rail" />
    </div>
    <div class="tools">
      <UiMenu :label="t.preferences" :items="preferences" align="start">
        <UiButton variant="quiet" :icon="SunMoon" :label="t.preferences" />
      </UiMenu>
      <UiButton
        variant="quiet"
        :icon="Keyboard"
        :label="actionLabels.shortcuts"
        @click="actions.perform('shortcuts')"
      />
      <UiButton
        variant="quiet"
        :class="{ push: !layout.rail }"
        :icon="layout.rail ? PanelLeftOpen : PanelLeftClose"
        :label="actionLabels.sidebar"
        :aria-expanded="!layout.rail"
        @click="actions.perform('sidebar')"
      />
    </div>
  </header>
</template>

<style scoped>
.sidebar {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 1px;
  width: clamp(216px, 13vw, 248px);
  padding: 6px 10px 0;
  overflow: hidden auto;
  border-right: 1px solid var(--line);
  background: var(--sidebar);
}
.rail {
  width: 53px;
}
.sidebar > .side-item {
  margin-top: 5px;
}
.world {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 12px;
  margin-top: 11px;
}
.faults {
  flex: 1 1 0;
  min-height: 60px;
}
.address {
  margin-top: auto;
}
.tools {
  display: flex;
  flex: none;
  gap: 2px;
  margin: auto -10px 0;
  padding: 4px 12px;
  border-top: 1px solid var(--line);
}
.rail .tools {
  flex-direction: column;
}
</style>
