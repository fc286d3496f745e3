import type { Election, EpochStart, OffsetRange, ReplicationEvent } from '../../shared/events/cluster.ts';
import type { Damage, LeaderFate } from '../../shared/ledger/causes.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import { between, put, type Spans } from './spans.ts';

const MAX_CUTS = 100;

/** How far a log has been committed, and copied to any follower. */
export interface Progress {
  highWatermark: number;
  copiedOffset: number;
}

/** One leader epoch. Through `parentEpoch` the epochs form a tree, and each leader's log is a path in it. */
export interface Leadership extends EpochStart {
  readonly brokerId: number;
  readonly parentEpoch: number | undefined;
  readonly election: Election | null;
  /** Of the log before it. */
  readonly prior: Progress;
  fate: LeaderFate;
}

export interface Cut extends OffsetRange {
  readonly brokerId: number;
  readonly reason: Damage | 'diverged';
  /** The partition's newest epoch at the time. */
  readonly duringEpoch: number;
}

/** Which records a partition's log holds now, and how it came to. */
export interface History {
  /** In the order of their epochs. */
  leaderships: Leadership[];
  /** The epochs of the newest leader's log, from offset 0, although retention may have removed the first. */
  epochs: EpochStart[];
  /** The controller's last choice, which its broker may not have heard of yet. */
  elected?: { leaderEpoch: number; election: Election };
  logStartOffset: number;
  /** Removed from the start of the log, which is no loss. */
  expired: Spans;
  cuts: Cut[];
  /** Its topic's place in the order of deletions, from 1. */
  deletionNumber?: number;
}

export function emptyHistory(): History {
  return { leaderships: [], epochs: [], logStartOffset: 0, expired: [], cuts: [] };
}

export function newestEpoch({ epochs }: History): number {
  return epochs.at(-1)?.epoch ?? -1;
}

export function leadershipOf({ leaderships }: History, epoch: number | undefined): Leadership | undefined {
  return leaderships.findLast((leadership) => leadership.epoch === epoch);
}

/** The records of a log with these epochs. The last epoch has no end. */
export function rangesOf(epochs: readonly EpochStart[]): RecordRange[] {
  return epochs
    .map(({ epoch, startOffset }, index) => ({
      leaderEpoch: epoch,
      startOffset,
      endOffset: epochs[index + 1]?.startOffset ?? Infinity,
    }))
    .filter(({ startOffset, endOffset }) => startOffset < endOffset);
}

/** Every record that is in the log, or was until retention or compaction removed it. */
export function held(history: History): RecordRange[] {
  const spans = history.expired.map((span) => ({ ...span }));
  for (const range of rangesOf(history.epochs)) put(spans, range, null);
  return spans;
}

/** The epochs of the log with which a leader began. */
export function lineage(history: History, epoch: number | undefined): EpochStart[] {
  const epochs: EpochStart[] = [];
  for (const { epoch: own, startOffset, parentEpoch } of history.leaderships.toReversed()) {
    if (own !== epoch) continue;
    const limit = epochs.at(-1)?.startOffset ?? Infinity;
    epochs.push({ epoch: own, startOffset: Math.min(startOffset, limit) });
    epoch = parentEpoch;
  }
  return epochs.reverse();
}

export function takeLeadership(
  history: History,
  progress: Progress,
  event: ReplicationEvent & { type: 'leadership-taken' },
): void {
  const { leaderEpoch, replica, logStartOffset, logEndOffset } = event;
  const epochs = withRemovedEpochs(history, event.epochs);
  if (!leadershipOf(history, leaderEpoch)) {
    history.leaderships.push({
      epoch: leaderEpoch,
      startOffset: epochs.at(-1)?.startOffset ?? logEndOffset,
      brokerId: replica.brokerId,
      parentEpoch: epochs.at(-2)?.epoch,
      election: history.elected?.leaderEpoch === leaderEpoch ? history.elected.election : null,
      prior: { ...progress },
      fate: 'replaced',
    });
    history.leaderships.sort((a, b) => a.epoch - b.epoch);
  }
  // A broker that was frozen or cut off can hear of its election after its successor has taken over.
  if (leaderEpoch < newestEpoch(history)) return;
  history.epochs = epochs;
  progress.highWatermark = Math.min(progress.highWatermark, logEndOffset);
  progress.copiedOffset = Math.min(progress.copiedOffset, logEndOffset);
  history.logStartOffset = 0;
  expire(history, logStartOffset);
}

/** A log forgets the epochs before its start. The tree has them still. */
function withRemovedEpochs(history: History, [first, ...later]: readonly EpochStart[]): EpochStart[] {
  if (!first) return [];
  const known = lineage(history, first.epoch);
  const own = known.pop();
  if (own && own.startOffset < first.startOffset) return [...known, own, ...later];
  const earlier = (own ? known : history.epochs).filter(
    ({ epoch, startOffset }) => epoch < first.epoch && startOffset < first.startOffset,
  );
  return [...earlier, first, ...later];
}

export function expire(history: History, logStartOffset: number): void {
  history.logStartOffset = Math.max(history.logStartOffset, logStartOffset);
  for (const range of between(rangesOf(history.epochs), 0, logStartOffset)) put(history.expired, range, null);
}

export function noteCut(history: History, cut: Omit<Cut, 'duringEpoch'>): void {
  history.cuts.push({ ...cut, duringEpoch: newestEpoch(history) });
  if (history.cuts.length > MAX_CUTS) history.cuts.shift();
}
