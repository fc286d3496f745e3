import type { PartitionStatus } from '../../shared/cluster/status.ts';
import type { Tone } from '../ui/tone.ts';
import { t } from './words.ts';

/** What the controller makes of a replica. A leader can also be leaving. */
export function standingOf(
  partition: PartitionStatus,
  brokerId: number,
): { leads: boolean; trouble: string | undefined; tone: Tone } {
  const leads = partition.leader === brokerId;
  const trouble = troubleOf(partition, brokerId);
  return { leads, trouble, tone: trouble ? 'warn' : leads ? 'accent' : 'neutral' };
}

function troubleOf(
  { addingReplicas, removingReplicas, elr, isr }: PartitionStatus,
  id: number,
): string | undefined {
  if (addingReplicas.includes(id)) return t.standings.arriving;
  if (removingReplicas.includes(id)) return t.standings.leaving;
  if (elr.includes(id)) return t.standings.eligible;
  return isr.includes(id) ? undefined : t.standings.outOfIsr;
}
