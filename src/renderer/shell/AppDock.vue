<script setup lang="ts">
import { ChevronDown, ChevronUp, History, SquareTerminal } from '@lucide/vue';
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import { defineAsyncComponent } from 'vue';
import { useLabs } from '../labs/store.ts';
import ClockControls from '../stage/ClockControls.vue';
import TimelinePanel from '../timeline/TimelinePanel.vue';
import UiButton from '../ui/UiButton.vue';
import DockHandle from './DockHandle.vue';
import { DOCK_TABS, useLayout } from './layout.ts';
import { t } from './words.ts';

defineProps<{ worldKey: string }>();

const PANELS = {
  timeline: { icon: History, view: TimelinePanel },
  terminal: {
    icon: SquareTerminal,
    view: defineAsyncComponent(() => import('../terminal/TerminalPanel.vue')),
  },
};

const layout = useLayout();
const labs = useLabs();
</script>

<template>
  <!-- Tabs open on Enter and not on arrival, since the terminal takes the focus. -->
  <TabsRoot v-model="layout.dockTab" as="aside" class="dock" activation-mode="manual" :aria-label="t.dock">
    <DockHandle v-if="layout.dockOpen" />
    <div class="row bar">
      <TabsList class="row tabs" :aria-label="t.dock">
        <TabsTrigger
          v-for="tab in DOCK_TABS"
          :key="tab"
          :value="tab"
          class="row tab"
          :class="{ open: layout.dockOpen }"
          @click="layout.showDock(tab)"
        >
          <component :is="PANELS[tab].icon" />{{ t[tab] }}
        </TabsTrigger>
      </TabsList>
      <div class="row push">
        <span v-if="labs.awaitedPrediction" class="hint">{{ t.clockWaits }}</span><ClockControls v-else />
      </div>
      <UiButton
        variant="quiet"
        small
        :icon="layout.dockOpen ? ChevronDown : ChevronUp"
        :label="layout.dockOpen ? t.collapseDock : t.expandDock"
        @click="layout.dockOpen = !layout.dockOpen"
      />
    </div>
    <TabsContent v-for="tab in DOCK_TABS" :key="tab" :value="tab" tabindex="-1" class="content">
      <div v-if="layout.dockOpen" class="panel" :style="{ height: `${layout.dockPx}px` }">
        <component :is="PANELS[tab].view" :key="worldKey" />
      </div>
    </TabsContent>
  </TabsRoot>
</template>

<style scoped>
.dock {
  position: relative;
  min-width: 0;
  border-top: 1px solid var(--line);
  background: var(--surface);
}
.bar {
  height: 36px;
  padding: 0 12px;
}
.tabs {
  flex: none;
  gap: 2px;
}
.tab {
  gap: 6px;
  height: 24px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--text-soft);
  font-size: var(--size-small);
  font-weight: 500;
}
.tab:hover {
  background: var(--hover);
}
.open[aria-selected='true'] {
  background: var(--pressed);
  color: var(--text);
}
.content {
  outline: 0;
}
.panel {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  border-top: 1px solid var(--line);
}
</style>
