import type { Stake } from '../../shared/ledger/findings.ts';
import { VERDICT_LOOKS, wordRanges } from '../ledger/verdicts.ts';
import { plural } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import type { Position } from './positions.ts';

/** What a crash would cost, or else how to read the marks. */
export function remarksOn(position: Position): { text: string; tone?: Tone }[] {
  const { stakes, processed, isUncommitted, isBeingRead } = position;
  if (stakes.length > 0)
    return stakes.map((stake) => ({
      text: wordStake(stake, isBeingRead),
      tone: VERDICT_LOOKS[stake.verdict].tone,
    }));
  if (isUncommitted && processed)
    return [
      { text: 'Nothing is committed, so auto.offset.reset says where a restart begins.', tone: 'warn' },
    ];
  return [{ text: 'Each mark is the offset of the next record. A restart resumes from the committed one.' }];
}

function wordStake(stake: Stake, isBeingRead: boolean): string {
  const isScattered = stake.count !== stake.endOffset - stake.startOffset;
  const records = `${isScattered ? `${plural(stake.count, 'record')} among ` : ''}${wordRanges([stake])}`;
  return stake.verdict === 'skipped'
    ? `The commit is ahead of the work, so a crash skips ${records}.`
    : `The work is ahead of the commit, so a ${isBeingRead ? 'crash' : 'restart'} repeats ${records}.`;
}
