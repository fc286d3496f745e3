import type { PiniaPluginContext } from 'pinia';
import type { WorkbenchState } from '../../shared/state.ts';

/** The stores that are about the app. Every other one is about the world in view. */
const LASTING = ['workbench', 'dialogs', 'route', 'layout', 'app-actions', 'labs'];

const disposals: (() => void)[] = [];

/** Changes when another world comes into view, which a lab's does at each replay. */
export function worldKeyOf(state: WorkbenchState): string {
  const lab = state.phase === 'open' ? state.lab : undefined;
  return lab ? `${state.scope?.name} ${lab.epoch}` : (state.scope?.id ?? '');
}

export function trackWorldStores({ store, pinia }: PiniaPluginContext): void {
  if (LASTING.includes(store.$id)) return;
  disposals.push(() => {
    store.$dispose();
    Reflect.deleteProperty(pinia.state.value, store.$id);
  });
}

/** Two worlds can each have a producer of one name, and a draft for one must not turn up in the other. */
export function forgetWorld(): void {
  for (const dispose of disposals.splice(0)) dispose();
}
