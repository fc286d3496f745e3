import type { Stake } from '../../shared/ledger/findings.ts';
import { held } from './history.ts';
import type { Log, Reading } from './reading.ts';
import { between, countOf, put, within, without, type Spans } from './spans.ts';

/**
 * What a group would skip and repeat, were its members to die now and others to start from the commit.
 * Comparing offsets cannot tell: some are markers or were compacted, and some were processed in an earlier life.
 */
export function stakesOf({ readers, processed }: Reading, log: Log, committed: number): Stake[] {
  const records = between(within(log.records, held(log.history)), log.history.logStartOffset, Infinity);
  const queued: Spans = [];
  for (const range of readers.flatMap(({ queue }) => queue)) put(queued, range, null);
  return [
    ...summarise('skipped', within(between(without(queued, processed), 0, committed), records)),
    ...summarise('duplicated', within(between(processed, committed, Infinity), records)),
  ];
}

function summarise(verdict: Stake['verdict'], spans: Spans): Stake[] {
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return [];
  return [{ verdict, count: countOf(spans), startOffset: first.startOffset, endOffset: last.endOffset }];
}
