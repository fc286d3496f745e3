import { Eraser, Play, PlugZap, Plus, Skull, Snowflake, Square, Trash2 } from '@lucide/vue';
import type { ClusterCommand, NodeAction } from '../../shared/cluster/commands.ts';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import {
  hasProcess,
  isRunningOrStarting,
  type BrokerStatus,
  type NodeState,
} from '../../shared/cluster/status.ts';
import { nodeFaultItems } from '../faults/menu-items.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Rack } from './holdings.ts';
import { t } from './words.ts';

type Run = (command: ClusterCommand) => unknown;
type Target = { nodeId: number } | { rack: string };

const ACTIONS = [
  { action: 'start', icon: Play, applies: (state: NodeState) => !isRunningOrStarting(state) },
  { action: 'stop', icon: Square, applies: isRunningOrStarting },
  { action: 'kill', icon: Skull, applies: hasProcess },
  { action: 'power-off', icon: PlugZap, applies: (state: NodeState) => state !== 'powered-off' },
  { action: 'freeze', icon: Snowflake, applies: isRunningOrStarting },
] as const;

export function brokerMenu({ id: nodeId, state }: BrokerStatus, run: Run): MenuItem[][] {
  const remove = (): void =>
    useDialogs().confirm({
      title: t.removeBroker(nodeId),
      description: t.removeEffect,
      submitLabel: t.remove,
      submit: () => useWorkbench().run({ type: 'broker.remove', nodeId }),
    });
  return [
    processItems({ nodeId }, [state], run),
    nodeFaultItems(nodeId, run),
    [wipeItem({ nodeId }), { label: t.removeItem, icon: Trash2, danger: true, select: remove }],
  ];
}

export function rackMenu({ name: rack, brokers }: Rack, run: Run): MenuItem[][] {
  const states = brokers.map(({ state }) => state);
  return [
    processItems({ rack }, states, run),
    [{ label: t.addHere, icon: Plus, select: () => run({ type: 'broker.add', rack }) }],
    [wipeItem({ rack })],
  ];
}

/** For a controller that stands apart from the brokers. */
export function controllerMenu(state: NodeState, run: Run): MenuItem[][] {
  return [processItems({ nodeId: CONTROLLER_ID }, [state], run), nodeFaultItems(CONTROLLER_ID, run)];
}

function commandFor(target: Target, action: NodeAction): ClusterCommand {
  return 'rack' in target ? { type: 'rack.act', action, ...target } : { type: 'node.act', action, ...target };
}

/** What can be done to the processes of one node, or of a rack's brokers. */
function processItems(target: Target, states: readonly NodeState[], run: Run): MenuItem[] {
  return ACTIONS.filter(({ applies }) => states.some(applies)).map(({ action, icon }) => ({
    label: t.actions[action],
    hint: t.actionHints[action] || undefined,
    icon,
    select: () => run(commandFor(target, action)),
  }));
}

function wipeItem(target: Target): MenuItem {
  const select = (): void =>
    useDialogs().confirm({
      title: 'rack' in target ? t.wipeRack(target.rack) : t.wipeBroker(target.nodeId),
      description: 'rack' in target ? t.wipeRackEffect : t.wipeBrokerEffect,
      submitLabel: t.wipe,
      submit: () => useWorkbench().run(commandFor(target, 'wipe')),
    });
  return { label: t.wipeItem, icon: Eraser, danger: true, select };
}
