import type { StepView } from '../../shared/labs/view.ts';
import { useLayout } from '../shell/layout.ts';
import { useRoute } from '../shell/route.ts';
import { useWorld } from '../workbench/store.ts';

/** Goes to the screen that a step names, if it names one. */
export function showStep(step: StepView | undefined): void {
  if (!step?.show) return;
  const { show, focus } = step;
  const layout = useLayout();
  const { go } = useRoute();
  const { cluster, consumers } = useWorld().value;
  const named = focus === null ? [] : [focus];
  if (show === 'terminal') return layout.showDock('terminal');
  // The terminal is tall, and gives its room back.
  layout.dockTab = 'timeline';
  switch (show) {
    case 'stage':
    case 'ledger':
    case 'metadata':
      return go(show);
    case 'producers':
    case 'topics':
      return go(show, ...named);
    case 'consumers':
    case 'groups': {
      const group = consumers.find(({ spec }) => spec.name === focus)?.spec.group ?? focus;
      if (show === 'consumers') return go(show, ...(group === null ? [] : [group]));
      return go('consumers', group ?? consumers[0]?.spec.group ?? '', 'group');
    }
    default: {
      const topic = focus ?? cluster.topics.find(({ name }) => !name.startsWith('__'))?.name ?? '';
      return go('topics', topic, show === 'replicas' ? 'partitions' : show);
    }
  }
}
