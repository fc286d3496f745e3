import { ArrowDownUp, CircleHelp, CircleX, Copy, Redo, Repeat } from '@lucide/vue';
import type { Component } from 'vue';
import type { OffsetRange } from '../../shared/events/cluster.ts';
import type { Finding, Verdict } from '../../shared/ledger/findings.ts';
import { formatCount } from '../ui/format.ts';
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

/** As in "offsets 5–9". The end is not one of them. */
function wordRanges(ranges: readonly OffsetRange[]): string {
  const spans = ranges
    .slice(0, NAMED_RANGES)
    .map(({ startOffset, endOffset }) =>
      [...new Set([startOffset, endOffset - 1])].map(formatCount).join('–'),
    );
  return t.offsets(spans, spans.length === 1 && !spans[0]?.includes('–'), ranges.length > NAMED_RANGES);
}

export function wordPlace({ topic, partition, ranges }: Finding): string {
  return t.place(`${topic}-${partition}`, ranges.length > 0 ? wordRanges(ranges) : t.neverInLog);
}
