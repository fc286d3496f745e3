import { Database, DatabaseZap, Eraser, Unplug } from '@lucide/vue';
import type { SinkStatus } from '../../shared/actors/sink.ts';
import { unlessRemote } from '../connections/remote.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Run } from '../workbench/use-commands.ts';
import { t } from './sink-words.ts';

export function sinkMenu({ group, isDown, downAfterWrites }: SinkStatus, run: Run): MenuItem[][] {
  const clear = (): void =>
    useDialogs().confirm({
      title: t.clearTitle(group),
      description: t.clearDescription,
      submitLabel: t.clear,
      submit: () => useWorkbench().run({ type: 'sink.clear', group }),
    });
  return [
    isDown || downAfterWrites
      ? [{ label: t.bringSinkBack, icon: Database, select: () => run({ type: 'sink.up', group }) }]
      : unlessRemote<MenuItem>(
          { label: t.takeSinkDown, icon: Unplug, select: () => run({ type: 'sink.down', group }) },
          {
            label: t.failNext,
            icon: DatabaseZap,
            select: () => run({ type: 'sink.down', group, forWrites: 1 }),
          },
        ),
    [{ label: t.clearMenu, icon: Eraser, danger: true, select: clear }],
  ];
}
