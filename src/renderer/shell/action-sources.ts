import { useEventListener } from '@vueuse/core';
import { watch } from 'vue';
import type { ActionId, MenuState } from '../../shared/app-actions.ts';
import type { MenuBridge } from '../../shared/menu-bridge.ts';
import { language } from '../language.ts';
import { isModalOpen } from '../ui/use-modal.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useAppActions } from './app-actions.ts';
import { presses } from './shortcuts.ts';

declare global {
  interface Window {
    brokerlabMenu?: MenuBridge;
  }
}

/** Lets shortcuts, and the desktop's native menus, perform the app's actions. */
export function listenForActions(): void {
  const workbench = useWorkbench();
  const actions = useAppActions();

  function perform(id: ActionId): void {
    // Another dialog would take the place of this one, and of what was typed into it.
    if (!isModalOpen()) actions.perform(id);
  }

  useEventListener('keydown', (event) => {
    const id = actions.available.find((each) => presses(event, each));
    // The code editor has some of the same keys, and comes first.
    if (!id || event.defaultPrevented) return;
    event.preventDefault();
    perform(id);
  });

  const menu = window.brokerlabMenu;
  if (!menu) return;
  const menuState = (): MenuState => ({
    language: language.value,
    preferences: workbench.state.preferences,
    available: actions.available,
  });
  menu.listen((id) => perform(id as ActionId));
  watch(
    () => JSON.stringify(menuState()),
    (state) => menu.show(state),
    { immediate: true },
  );
}
