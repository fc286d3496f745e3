import {
  FlaskConical,
  Globe,
  History,
  Keyboard,
  Languages,
  Monitor,
  Moon,
  PanelLeft,
  Plus,
  Search,
  SquareTerminal,
  Sun,
} from '@lucide/vue';
import { defineStore } from 'pinia';
import { computed } from 'vue';
import { ACTION_IDS, isChosen, type ActionId } from '../../shared/app-actions.ts';
import type { Preferences } from '../../shared/preferences.ts';
import { clusterDeeds } from '../clusters/cluster-actions.ts';
import CreateClusterDialog from '../clusters/CreateClusterDialog.vue';
import { isRemote } from '../connections/remote.ts';
import { connectionDeeds, editConnection } from '../connections/connection-actions.ts';
import CommandPalette from '../palette/CommandPalette.vue';
import { paletteEntries } from '../palette/entries.ts';
import { fileDeeds } from '../snapshots/deeds.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { strayAction } from '../ui/stray-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Deeds } from './deeds.ts';
import { useLayout } from './layout.ts';
import { useRoute } from './route.ts';
import { screens } from './screens.ts';
import ShortcutSheet from './ShortcutSheet.vue';
import { actionLabels } from './words.ts';

function generalDeeds(): Deeds {
  const [dialogs, layout] = [useDialogs(), useLayout()];
  const prefer = (change: Partial<Preferences>) => () => useWorkbench().call('setPreferences', change);
  return {
    'go.labs': { icon: FlaskConical, select: () => useRoute().go('labs') },
    'cluster.new': { icon: Plus, select: () => dialogs.open(CreateClusterDialog, {}) },
    'cluster.add': { icon: Globe, select: () => editConnection() },
    sidebar: { icon: PanelLeft, select: () => (layout.rail = !layout.rail) },
    shortcuts: { icon: Keyboard, select: () => dialogs.open(ShortcutSheet, {}) },
    'theme.system': { icon: Monitor, select: prefer({ theme: 'system' }) },
    'theme.light': { icon: Sun, select: prefer({ theme: 'light' }) },
    'theme.dark': { icon: Moon, select: prefer({ theme: 'dark' }) },
    'language.system': { icon: Monitor, select: prefer({ language: 'system' }) },
    'language.en': { icon: Languages, select: prefer({ language: 'en' }) },
    'language.zh': { icon: Languages, select: prefer({ language: 'zh' }) },
  };
}

function worldDeeds(): Deeds {
  const [route, layout] = [useRoute(), useLayout()];
  return {
    ...Object.fromEntries(
      screens().map(({ name, icon }) => [`go.${name}`, { icon, select: () => route.go(name) }]),
    ),
    ...(!isRemote() && {
      'dock.timeline': { icon: History, select: () => layout.toggleDock('timeline') },
      'dock.terminal': { icon: SquareTerminal, select: () => layout.toggleDock('terminal') },
    }),
  };
}

/** What each of the app's actions does, for those that can be done now. */
export const useAppActions = defineStore('app-actions', () => {
  const workbench = useWorkbench();

  const deeds = computed((): Deeds => {
    const { scope } = workbench;
    return {
      palette: { icon: Search, select: openPalette },
      ...generalDeeds(),
      ...fileDeeds(scope),
      ...(scope?.phase === 'open' && worldDeeds()),
      ...(scope?.kind === 'cluster' && clusterDeeds(scope)),
      ...(scope?.kind === 'remote' && connectionDeeds(scope)),
    };
  });
  const available = computed(() => Object.keys(deeds.value) as ActionId[]);

  function openPalette(): void {
    // The entries are taken once, so that a row does not move away from under the Enter key.
    const entries = paletteEntries(items(ACTION_IDS));
    useDialogs().open(CommandPalette, { entries, perform: strayAction.run });
  }

  function perform(id: ActionId): void {
    void strayAction.run(() => deeds.value[id]?.select());
  }

  function items(ids: readonly ActionId[]): (MenuItem & { id: ActionId })[] {
    return ids
      .filter((id) => id in deeds.value)
      .map((id) => ({
        ...deeds.value[id],
        id,
        label: actionLabels[id],
        checked: isChosen(id, workbench.state.preferences),
        select: () => perform(id),
      }));
  }

  return { available, perform, items };
});
