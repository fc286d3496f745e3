import { MailX, Scissors } from '@lucide/vue';
import type { LinkEnd } from '../../shared/fault-wording.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import LinkFaultDialog from './LinkFaultDialog.vue';
import RequestFaultDialog from './RequestFaultDialog.vue';

/** The faults that any node or actor can suffer. */
export function networkFaultItems(end: LinkEnd): MenuItem[] {
  const dialogs = useDialogs();
  return [
    { label: 'Cut or delay a link…', icon: Scissors, select: () => dialogs.open(LinkFaultDialog, { end }) },
    {
      label: 'Drop or fail a request…',
      icon: MailX,
      select: () => dialogs.open(RequestFaultDialog, { end }),
    },
  ];
}
