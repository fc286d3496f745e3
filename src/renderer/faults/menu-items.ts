import { HardDrive, Hourglass, MailX, Scissors, Unplug, Zap } from '@lucide/vue';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import type { Fault } from '../../shared/faults/fault.ts';
import type { LinkEnd } from '../../shared/faults/reach.ts';
import { language } from '../language.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import FaultDialog from './FaultDialog.vue';
import LinkFaultDialog from './LinkFaultDialog.vue';
import { offersOn } from './offers.ts';
import RequestFaultDialog from './RequestFaultDialog.vue';
import { t } from './words.ts';

const ICONS: Partial<Record<Fault['type'], MenuItem['icon']>> = {
  'net.isolate': Unplug,
  'net.stall': Hourglass,
  'disk.fill': HardDrive,
};

/** Every fault that a node can suffer. One that has something to ask opens a dialog. */
export function nodeFaultItems(nodeId: number, run: (fault: Fault) => unknown): MenuItem[] {
  const offers = nodeId === CONTROLLER_ID ? offersOn('node') : offersOn('node', 'broker');
  const items = offers.map((offer) => {
    const { type, preset, asks, [language.value]: words } = offer;
    const set = () => run({ type, nodeId, ...preset } as Fault);
    const ask = () =>
      useDialogs().open(FaultDialog, { title: words.name, offers: [offer], target: { nodeId } });
    return {
      hint: words.hint,
      icon: ICONS[type] ?? Zap,
      ...(asks.length > 0 ? { label: `${words.name}…`, select: ask } : { label: words.name, select: set }),
    };
  });
  return [...items, ...networkFaultItems(nodeId)];
}

/** The faults that any node or client can suffer. Outside clients share one end, but not their client ids. */
export function networkFaultItems(end: LinkEnd, clientId = end): MenuItem[] {
  const dialogs = useDialogs();
  return [
    { label: `${t.linkTitle}…`, icon: Scissors, select: () => dialogs.open(LinkFaultDialog, { end }) },
    {
      label: `${t.requestTitle}…`,
      icon: MailX,
      select: () => dialogs.open(RequestFaultDialog, { end: clientId }),
    },
  ];
}
