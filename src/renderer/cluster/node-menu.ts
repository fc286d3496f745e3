import { Eraser, Play, PlugZap, Skull, Snowflake, Square, Unplug } from '@lucide/vue';
import type { ClusterCommand, NodeAction } from '../../shared/cluster/commands.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';

type Run = (command: ClusterCommand) => unknown;
export type Target = { nodeId: number } | { rack: string };

export const isUp = (state: NodeState): boolean => state === 'running' || state === 'starting';
const hasProcess = (state: NodeState): boolean => isUp(state) || state === 'frozen' || state === 'stopping';

const ACTIONS = [
  { action: 'start', label: 'Start', icon: Play, applies: (state: NodeState) => !isUp(state) },
  { action: 'stop', label: 'Stop', hint: 'Shuts down cleanly', icon: Square, applies: isUp },
  {
    action: 'kill',
    label: 'Kill',
    hint: 'As kill -9: what it wrote survives',
    icon: Skull,
    applies: hasProcess,
  },
  {
    action: 'power-off',
    label: 'Power off',
    hint: 'The worst case: all that is unflushed is lost',
    icon: PlugZap,
    applies: (state: NodeState) => state !== 'powered-off',
  },
  {
    action: 'freeze',
    label: 'Freeze',
    hint: 'As a long pause for garbage collection',
    icon: Snowflake,
    applies: isUp,
  },
] as const;

export function commandFor(target: Target, action: NodeAction): ClusterCommand {
  return 'rack' in target ? { type: 'rack.act', action, ...target } : { type: 'node.act', action, ...target };
}

/** What can be done to the processes of one node, or of a rack's brokers. */
export function processItems(target: Target, states: readonly NodeState[], run: Run): MenuItem[] {
  return ACTIONS.filter(({ applies }) => states.some(applies)).map(({ action, ...item }) => ({
    ...item,
    select: () => run(commandFor(target, action)),
  }));
}

export function isolateItem(nodeId: number, run: Run): MenuItem {
  return {
    label: 'Isolate',
    hint: 'Cut off from the other nodes, but not from clients',
    icon: Unplug,
    select: () => run({ type: 'net.isolate', nodeId }),
  };
}

export function wipeItem(target: Target): MenuItem {
  const [title, who] =
    'rack' in target
      ? [`Wipe every disk in rack ${target.rack}?`, 'Its brokers are killed and their logs are']
      : [`Wipe broker ${target.nodeId}'s disk?`, 'The broker is killed and its logs are'];
  return {
    label: 'Wipe…',
    icon: Eraser,
    danger: true,
    select: () =>
      useDialogs().confirm({
        title,
        description: `${who} erased. Records that no other replica holds are gone for good.`,
        submitLabel: 'Wipe',
        submit: () => useWorkbench().run(commandFor(target, 'wipe')),
      }),
  };
}
