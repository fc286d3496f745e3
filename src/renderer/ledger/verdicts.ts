import { ArrowDownUp, CircleHelp, CircleX, Copy, Redo, Repeat } from '@lucide/vue';
import type { Component } from 'vue';
import type { OffsetRange } from '../../shared/events/cluster.ts';
import type { Finding, Verdict } from '../../shared/ledger/findings.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { formatRange } from '../partitions/names.ts';
import type { Tone } from '../ui/tone.ts';
import { t } from './words.ts';

const NAMED_RANGES = 3;

interface Looks {
  readonly title: string;
  readonly meaning: string;
  readonly tone: Tone;
  readonly icon: Component;
}

const looksOf = (verdict: Verdict, tone: Tone, icon: Component): Looks => ({
  get title() {
    return t.verdicts[verdict].title;
  },
  get meaning() {
    return t.verdicts[verdict].meaning;
  },
  tone,
  icon,
});

export const VERDICT_LOOKS: Record<Verdict, Looks> = {
  lost: looksOf('lost', 'bad', CircleX),
  'written-despite-error': looksOf('written-despite-error', 'cold', CircleHelp),
  skipped: looksOf('skipped', 'bad', Redo),
  duplicated: looksOf('duplicated', 'warn', Copy),
  reordered: looksOf('reordered', 'cold', ArrowDownUp),
  redelivered: looksOf('redelivered', 'warn', Repeat),
};

/** As in "offsets 5–9". */
function wordRanges(ranges: readonly OffsetRange[]): string {
  const spans = ranges.slice(0, NAMED_RANGES).map(formatRange);
  return t.offsets(spans, spans.length === 1 && !spans[0]?.includes('–'), ranges.length > NAMED_RANGES);
}

export function wordPlace(finding: Finding): string {
  const { ranges } = finding;
  return t.place(partitionName(finding), ranges.length > 0 ? wordRanges(ranges) : t.neverInLog);
}
