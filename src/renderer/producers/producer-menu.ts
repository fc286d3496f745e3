import { Ban, Check, ListStart, Play, Send, Skull, SlidersHorizontal, Square, Trash2 } from '@lucide/vue';
import type { ProducerStatus } from '../../shared/actors/producer.ts';
import type { CommandInput } from '../../shared/commands.ts';
import { unlessRemote } from '../connections/remote.ts';
import { networkFaultItems } from '../faults/menu-items.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import type { Run } from '../workbench/use-commands.ts';
import ProducerDialog from './ProducerDialog.vue';
import { sendCommand, startCommand } from './send/commands.ts';
import { useProducers } from './store.ts';
import { transactionSteps } from './transaction-steps.ts';
import { t } from './words.ts';

const STEP_ICONS = { begin: ListStart, commit: Check, abort: Ban };

/** All that can be done to a producer. What it sends is what its send form holds. */
export function producerMenu(producer: ProducerStatus, run: Run): MenuItem[][] {
  const dialogs = useDialogs();
  const producers = useProducers();
  const { spec, state } = producer;
  const { name } = spec;
  const draft = producers.draftOf(spec);
  const send = (command: CommandInput): unknown => producers.send(spec, command, run);
  const remove = (): void =>
    dialogs.confirm({
      title: t.deleteTitle(name),
      description: t.deleteHint,
      submitLabel: t.delete,
      submit: () => producers.remove(name),
    });
  return [
    [
      { label: t.sendOne, icon: Send, select: () => send(sendCommand(producer, draft)) },
      state === 'streaming'
        ? { label: t.stopStream, icon: Square, select: () => run({ type: 'producer.stop', name }) }
        : { label: t.startStream, icon: Play, select: () => send(startCommand(producer, draft)) },
      {
        label: t.settingsItem,
        icon: SlidersHorizontal,
        select: () => dialogs.open(ProducerDialog, { spec }),
      },
    ],
    transactionSteps(producer).map((step) => ({
      label: t.steps[step],
      icon: STEP_ICONS[step],
      select: () => run({ type: `producer.${step}`, name }),
    })),
    unlessRemote<MenuItem>(
      { label: t.crash, hint: t.crashHint, icon: Skull, select: () => run({ type: 'producer.crash', name }) },
      ...networkFaultItems(name),
    ),
    [{ label: t.deleteItem, icon: Trash2, danger: true, select: remove }],
  ];
}
