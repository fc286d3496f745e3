import {
  Eraser,
  HardDrive,
  Hourglass,
  Play,
  PlugZap,
  Plus,
  Skull,
  Snowflake,
  Square,
  Trash2,
  Unplug,
} from '@lucide/vue';
import type { ClusterCommand, NodeAction } from '../../shared/cluster/commands.ts';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import type { BrokerStatus, NodeState } from '../../shared/cluster/status.ts';
import { networkFaultItems } from '../faults/menu-items.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Rack } from './holdings.ts';
import { t } from './words.ts';

type Run = (command: ClusterCommand) => unknown;
type Target = { nodeId: number } | { rack: string };

export const isUp = (state: NodeState): boolean => state === 'running' || state === 'starting';
export const hasProcess = (state: NodeState): boolean =>
  isUp(state) || state === 'frozen' || state === 'stopping';

const ACTIONS = [
  { action: 'start', icon: Play, applies: (state: NodeState) => !isUp(state) },
  { action: 'stop', icon: Square, applies: isUp },
  { action: 'kill', icon: Skull, applies: hasProcess },
  { action: 'power-off', icon: PlugZap, applies: (state: NodeState) => state !== 'powered-off' },
  { action: 'freeze', icon: Snowflake, applies: isUp },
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
    [
      isolateItem(nodeId, run),
      {
        label: t.stall,
        hint: t.stallHint,
        icon: Hourglass,
        select: () => run({ type: 'net.stall', nodeId }),
      },
      ...networkFaultItems(nodeId),
      { label: t.fillDisk, icon: HardDrive, select: () => run({ type: 'disk.fill', nodeId }) },
    ],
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
  return [
    processItems({ nodeId: CONTROLLER_ID }, [state], run),
    [isolateItem(CONTROLLER_ID, run), ...networkFaultItems(CONTROLLER_ID)],
  ];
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

function isolateItem(nodeId: number, run: Run): MenuItem {
  return {
    label: t.isolate,
    hint: t.isolateHint,
    icon: Unplug,
    select: () => run({ type: 'net.isolate', nodeId }),
  };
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
