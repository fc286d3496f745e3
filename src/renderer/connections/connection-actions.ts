import { Lock, LockOpen, Pencil, Trash2, Unplug } from '@lucide/vue';
import type { ScopeEntry } from '../../shared/state.ts';
import type { Deeds } from '../shell/deeds.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

export function connectionState({ phase, connection }: ScopeEntry): string {
  if (phase !== 'open') return t.phases[phase];
  return connection?.isLocked ? `${t.real} · ${t.locked}` : t.real;
}

/** A failure is no refusal: it becomes the connection's state, which `ClosedConnection` shows. */
export async function openConnection(id: string): Promise<void> {
  await useWorkbench().ask('openConnection', {}, id);
}

/** Without an id, it adds one. */
export async function editConnection(id?: string): Promise<void> {
  const saved =
    id === undefined ? undefined : { id, ...(await useWorkbench().call('describeConnection', {}, id)) };
  useDialogs().open((await import('./ConnectionDialog.vue')).default, { saved });
}

export function connectionDeeds({ id, name, phase, connection }: ScopeEntry): Deeds {
  const [dialogs, workbench] = [useDialogs(), useWorkbench()];
  const setLocked = (locked: boolean) => () => workbench.call('lockConnection', { locked }, id);
  const unlock = (): void =>
    dialogs.confirm({
      title: t.unlockTitle(name),
      description: t.unlockMeaning,
      submitLabel: t.unlock,
      submit: setLocked(false),
    });
  const forget = (): void =>
    dialogs.confirm({
      title: t.deleteTitle(name),
      description: t.deleteMeaning,
      submitLabel: t.delete,
      submit: () => workbench.call('deleteConnection', {}, id),
    });
  return {
    ...(phase === 'open' && {
      ...(connection?.isLocked
        ? { 'cluster.unlock': { icon: LockOpen, select: unlock } }
        : { 'cluster.lock': { icon: Lock, select: setLocked(true) } }),
      'cluster.disconnect': { icon: Unplug, select: () => workbench.call('closeConnection', {}, id) },
    }),
    'cluster.edit': { icon: Pencil, select: () => editConnection(id) },
    'cluster.forget': { icon: Trash2, danger: true, select: forget },
  };
}
