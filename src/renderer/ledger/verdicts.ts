import { ArrowDownUp, CircleHelp, CircleX, Copy, Redo, Repeat } from '@lucide/vue';
import type { Component } from 'vue';
import type { Finding, Verdict } from '../../shared/ledger/findings.ts';
import { formatCount, formatList } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';

export const VERDICT_LOOKS: Record<Verdict, { title: string; meaning: string; tone: Tone; icon: Component }> =
  {
    lost: { title: 'Lost', meaning: 'Acknowledged, and then gone from the log.', tone: 'bad', icon: CircleX },
    'written-despite-error': {
      title: 'Written despite error',
      meaning: 'In the log, although the producer was told that it failed.',
      tone: 'cold',
      icon: CircleHelp,
    },
    skipped: {
      title: 'Skipped',
      meaning: 'In the log, but passed over and never processed.',
      tone: 'bad',
      icon: Redo,
    },
    duplicated: {
      title: 'Duplicated',
      meaning: 'Written or processed more than once.',
      tone: 'warn',
      icon: Copy,
    },
    redelivered: {
      title: 'Redelivered',
      meaning: 'Sent to a group of outside consumers more than once.',
      tone: 'warn',
      icon: Repeat,
    },
    reordered: {
      title: 'Reordered',
      meaning: 'Overtaken by a record that was sent later.',
      tone: 'cold',
      icon: ArrowDownUp,
    },
  };

/** As in "offsets 5–9". The end is not one of them. */
export function wordRanges(ranges: readonly { startOffset: number; endOffset: number }[]): string {
  const spans = ranges
    .slice(0, 3)
    .map(({ startOffset, endOffset }) =>
      [...new Set([startOffset, endOffset - 1])].map(formatCount).join('–'),
    );
  const one = spans.length === 1 && !spans[0]?.includes('–');
  return `${one ? 'offset' : 'offsets'} ${formatList(ranges.length > 3 ? [...spans, 'more'] : spans)}`;
}

export function wordPlace({ topic, partition, ranges }: Finding): string {
  return `${topic}-${partition}, ${ranges.length > 0 ? wordRanges(ranges) : 'never in the log'}`;
}
