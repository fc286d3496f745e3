import { MailX, Scissors } from '@lucide/vue';
import type { LinkEnd } from '../../shared/faults/wording.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import LinkFaultDialog from './LinkFaultDialog.vue';
import RequestFaultDialog from './RequestFaultDialog.vue';
import { t } from './words.ts';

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
