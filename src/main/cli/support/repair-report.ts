import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import { wordReplication } from '../../world/timeline/log-wording.ts';

/** Each means that a file was not as its broker had left it. */
const REPAIRS = new Set<ClusterEvent['type']>([
  'torn-tail-cut',
  'index-rebuilt',
  'log-missing',
  'log-set-aside',
  'log-damaged',
]);

/** Tells those who have no timeline to look at. */
export function reportRepair(event: ClusterEvent): void {
  if (REPAIRS.has(event.type)) console.error(wordReplication(event)?.text.en);
}
