import { useDialogs } from '../ui/dialogs.ts';
import RecordDialog from './RecordDialog.vue';

/** Without a broker, the record is the leader's. */
export function openRecord(place: {
  topic: string;
  partition: number;
  offset: number;
  brokerId?: number | undefined;
}): void {
  useDialogs().open(RecordDialog, place);
}
