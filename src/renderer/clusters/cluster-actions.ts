import {
  CircleAlert,
  CircleDashed,
  CircleStop,
  FlaskConical,
  Globe,
  Pencil,
  Play,
  Plug,
  Server,
  Trash2,
} from '@lucide/vue';
import type { ScopeEntry } from '../../shared/state.ts';
import { connectionState, openConnection } from '../connections/connection-actions.ts';
import type { Deeds } from '../shell/deeds.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import RenameClusterDialog from './RenameClusterDialog.vue';
import { t } from './words.ts';

const PHASE_ICONS = { open: Server, opening: CircleDashed, stopped: CircleStop, failed: CircleAlert };

export function stateOf(scope: ScopeEntry): string {
  if (scope.kind === 'remote') return connectionState(scope);
  return scope.kind === 'lab' ? t.lab : t.phases[scope.phase];
}

/** A failure to start is no refusal: it becomes the cluster's state, which `ClosedCluster` shows. */
export async function startCluster(id: string, port?: number): Promise<void> {
  await useWorkbench().ask('openCluster', { port }, id);
}

/** Choosing a cluster starts it, and makes it the one that the command line and the next launch use. */
async function switchTo({ id, kind }: ScopeEntry): Promise<void> {
  await useWorkbench().view(id);
  if (kind === 'cluster') await startCluster(id);
  if (kind === 'remote') await openConnection(id);
}

export function scopeItems(): MenuItem[] {
  const { state } = useWorkbench();
  return state.scopes.map((scope) => ({
    label: scope.name,
    hint: stateOf(scope),
    icon: { lab: FlaskConical, remote: Globe, cluster: PHASE_ICONS[scope.phase] }[scope.kind],
    checked: scope.id === state.scope?.id,
    select: () => switchTo(scope),
  }));
}

export function clusterDeeds(cluster: ScopeEntry): Deeds {
  const [dialogs, workbench] = [useDialogs(), useWorkbench()];
  const { id, name, phase } = cluster;
  const connect = async () => dialogs.open((await import('../connect/ConnectDialog.vue')).default, {});
  const remove = (): void =>
    dialogs.confirm({
      title: t.deleteTitle(name),
      description: t.deleteMeaning,
      submitLabel: t.delete,
      submit: () => workbench.call('deleteCluster', {}, id),
    });
  return {
    ...(phase === 'open'
      ? {
          connect: { icon: Plug, select: connect },
          'cluster.stop': { icon: CircleStop, select: () => workbench.call('closeCluster', {}, id) },
        }
      : { 'cluster.start': { icon: Play, select: () => startCluster(id) } }),
    'cluster.rename': { icon: Pencil, select: () => dialogs.open(RenameClusterDialog, { cluster }) },
    'cluster.delete': { icon: Trash2, danger: true, select: remove },
  };
}
