import type { RunEntry } from '../../../shared/labs/view.ts';
import { formatWorldTime } from '../../stage/world-time.ts';
import { wordPath, wordValue } from '../fix/setups.ts';
import { t } from './words.ts';

export const formatMoment = (atMs: number): string => formatWorldTime(atMs, 0, true);

export function describeRun({ seed, changes, commands }: RunEntry): string {
  const changed = changes.map((change) => `${wordPath(change)}=${wordValue(change, 'after')}`);
  return t.describe(seed, changed, commands.length);
}
