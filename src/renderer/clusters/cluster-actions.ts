import { CircleAlert, CircleDashed, CircleStop, FlaskConical, Server } from '@lucide/vue';
import type { ScopeEntry } from '../../shared/state.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

const PHASE_ICONS = { open: Server, opening: CircleDashed, stopped: CircleStop, failed: CircleAlert };

export const stateOf = ({ kind, phase }: ScopeEntry): string => (kind === 'lab' ? t.lab : t.phases[phase]);

/** A failure to start is no refusal: it becomes the cluster's state, which `ClosedCluster` shows. */
export async function startCluster(id: string, port?: number): Promise<void> {
  await useWorkbench().ask('openCluster', { port }, id);
}

/** Choosing a cluster starts it, and makes it the one that the command line and the next launch use. */
async function switchTo({ id, kind }: ScopeEntry): Promise<void> {
  await useWorkbench().view(id);
  if (kind === 'cluster') await startCluster(id);
}

export function scopeItems(): MenuItem[] {
  const { state } = useWorkbench();
  return state.scopes.map((scope) => ({
    label: scope.name,
    hint: stateOf(scope),
    icon: scope.kind === 'lab' ? FlaskConical : PHASE_ICONS[scope.phase],
    checked: scope.id === state.scope?.id,
    select: () => switchTo(scope),
  }));
}

export function confirmDeleteCluster({ id, name }: ScopeEntry): void {
  useDialogs().confirm({
    title: t.deleteTitle(name),
    description: t.deleteMeaning,
    submitLabel: t.delete,
    submit: () => useWorkbench().call('deleteCluster', {}, id),
  });
}
