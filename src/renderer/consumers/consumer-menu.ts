import {
  Bomb,
  FastForward,
  Play,
  RotateCw,
  Skull,
  SlidersHorizontal,
  Square,
  Trash2,
  UserPlus,
} from '@lucide/vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { freeName } from '../../shared/free-name.ts';
import { unlessRemote } from '../connections/remote.ts';
import { networkFaultItems } from '../faults/menu-items.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { actorNames } from '../workbench/names.ts';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import type { Run } from '../workbench/use-commands.ts';
import ArmDialog from './ArmDialog.vue';
import ConsumerDialog from './ConsumerDialog.vue';
import SeekDialog from './SeekDialog.vue';
import { t } from './words.ts';

export function isAlive({ state }: ConsumerStatus): boolean {
  return state === 'joining' || state === 'running' || state === 'stopping';
}

export function consumerMenu(consumer: ConsumerStatus, run: Run): MenuItem[][] {
  const dialogs = useDialogs();
  const { spec } = consumer;
  const { name } = spec;
  const addAnother = (): unknown =>
    run({ type: 'consumer.copy', name, as: nameAfter(name, actorNames(useWorld().value)) });
  const remove = (): void =>
    dialogs.confirm({
      title: t.deleteTitle(name),
      description: t.deleteDescription,
      submitLabel: t.delete,
      submit: () => useWorkbench().run({ type: 'consumer.delete', name }),
    });
  const arming: MenuItem = consumer.armedCrash
    ? { label: t.disarmMenu, icon: Bomb, select: () => run({ type: 'consumer.arm', name, crash: null }) }
    : { label: t.armMenu, icon: Bomb, select: () => dialogs.open(ArmDialog, { name }) };
  return [
    isAlive(consumer)
      ? [
          { label: t.stop, icon: Square, select: () => run({ type: 'consumer.stop', name }) },
          { label: t.restartCleanly, icon: RotateCw, select: () => run({ type: 'consumer.restart', name }) },
          ...unlessRemote({
            label: t.crashNow,
            icon: Skull,
            select: () => run({ type: 'consumer.crash', name }),
          }),
        ]
      : [{ label: t.start, icon: Play, select: () => run({ type: 'consumer.start', name }) }],
    [
      {
        label: t.seekMenu,
        icon: FastForward,
        disabled: consumer.assignment.length === 0 && !consumer.lowLevel,
        select: () => dialogs.open(SeekDialog, { consumer }),
      },
      { label: t.settings, icon: SlidersHorizontal, select: () => dialogs.open(ConsumerDialog, { spec }) },
      { label: t.addAnother, icon: UserPlus, select: addAnother },
    ],
    unlessRemote(...(spec.shape === 'low-level' ? [] : [arming]), ...networkFaultItems(name)),
    [{ label: t.deleteMenu, icon: Trash2, danger: true, select: remove }],
  ];
}

/** After `billing-1` comes `billing-2`. */
function nameAfter(name: string, taken: readonly string[]): string {
  const stem = name.replace(/-\d+$/, '');
  return freeName(stem, [stem, ...taken]);
}
