import type { Election, OffsetRange } from '../events/cluster.ts';
import { defineWords } from '../words.ts';
import type { Verdict } from './findings.ts';

/** Phrases that the ledger's sentences and the timeline's have in common. */
export const LEDGER_WORDS = defineWords(
  {
    offsets: ({ startOffset, endOffset }: OffsetRange): string =>
      endOffset - startOffset === 1 ? `offset ${startOffset}` : `offsets ${startOffset} to ${endOffset - 1}`,
    /** In English it ends a clause, and in Chinese it goes before the verb. */
    elections: {
      first: '',
      none: '',
      clean: '',
      preferred: ' as the preferred leader',
      eligible: ' as an eligible replica',
      'last-known': ' as the last known leader',
      unclean: ' by an unclean election',
    } as Record<Election, string>,
    verdicts: {
      lost: 'lost',
      'written-despite-error': 'written despite an error',
      skipped: 'skipped',
      duplicated: 'duplicated',
      reordered: 'reordered',
      redelivered: 'redelivered',
    } as Record<Verdict, string>,
  },
  {
    offsets: ({ startOffset, endOffset }) =>
      endOffset - startOffset === 1 ? `偏移量 ${startOffset}` : `偏移量 ${startOffset} 至 ${endOffset - 1}`,
    elections: {
      first: '',
      none: '',
      clean: '',
      preferred: '作为首选副本',
      eligible: '作为合格副本（ELR）',
      'last-known': '作为最后已知的 Leader ',
      unclean: '通过 unclean 选举',
    },
    verdicts: {
      lost: '丢失',
      'written-despite-error': '报错但已写入',
      skipped: '被跳过',
      duplicated: '重复',
      reordered: '乱序',
      redelivered: '被重复投递',
    },
  },
);
