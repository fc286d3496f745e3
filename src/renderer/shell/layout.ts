import { useLocalStorage, useMediaQuery, useWindowSize } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { useWorkbench } from '../workbench/store.ts';

export const DOCK_TABS = ['timeline', 'terminal'] as const;
export type DockTab = (typeof DOCK_TABS)[number];

export const MIN_DOCK_PX = 72;
/** What the dock always leaves to the screen above it. */
const MIN_SCREEN_PX = 280;

export const useLayout = defineStore('layout', () => {
  const workbench = useWorkbench();
  const wide = useMediaQuery('(width >= 1600px)');
  const { height: windowPx } = useWindowSize();

  const prefersRail = useLocalStorage('rail', false);
  /** A lab's guide takes the sidebar's room. The user can overrule that for as long as it lasts. */
  const crowded = computed(() => workbench.scope?.kind === 'lab' && !wide.value);
  const railWhileCrowded = ref(true);
  watch(crowded, () => (railWhileCrowded.value = true));
  const railChoice = () => (crowded.value ? railWhileCrowded : prefersRail);
  const rail = computed({ get: () => railChoice().value, set: (value) => (railChoice().value = value) });

  const dockOpen = ref(true);
  const dockTab = ref<DockTab>('timeline');
  const draggedPx = useLocalStorage<Partial<Record<DockTab, number>>>('dock-heights', {});
  const maxDockPx = computed(() => Math.max(MIN_DOCK_PX, windowPx.value - MIN_SCREEN_PX));
  const fit = (px: number): number => Math.round(Math.min(maxDockPx.value, Math.max(MIN_DOCK_PX, px)));
  const dockPx = computed({
    get: () =>
      fit(draggedPx.value[dockTab.value] ?? windowPx.value * (dockTab.value === 'terminal' ? 0.35 : 0.13)),
    set: (px) => (draggedPx.value[dockTab.value] = fit(px)),
  });

  function showDock(tab: DockTab): void {
    dockOpen.value = true;
    dockTab.value = tab;
  }

  function toggleDock(tab: DockTab): void {
    if (dockOpen.value && dockTab.value === tab) dockOpen.value = false;
    else showDock(tab);
  }

  return { rail, dockOpen, dockTab, dockPx, maxDockPx, showDock, toggleDock };
});
