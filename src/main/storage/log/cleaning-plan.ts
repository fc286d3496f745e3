import type { OffsetRange } from '../../../shared/events/cluster.ts';
import { LONG_MAX } from '../../../shared/settings/setting.ts';
import type { Log } from './log.ts';
import type { Segment } from './segment.ts';

const bytesOf = (segments: readonly Segment[]): number =>
  segments.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);

/** The range whose records decide which older ones go. Undefined unless the log is due for compaction. */
export function planCleaning(log: Log): OffsetRange | undefined {
  const { settings, segments, active, context } = log.local;
  if (!log.health.isUsable || !settings['cleanup.policy'].includes('compact')) return undefined;
  const wallMs = context.process.wallMs();
  const startOffset = Math.max(log.firstDirtyOffset, log.logStartOffset);
  const minLagMs = settings['min.compaction.lag.ms'];
  const tooYoung = segments.find(
    (segment) => minLagMs > 0 && segment.endOffset > startOffset && segment.newestMs > wallMs - minLagMs,
  );
  const endOffset = Math.min((tooYoung ?? active).baseOffset, log.lastStableOffset);
  if (endOffset <= startOffset) return undefined;

  const clean = segments.filter((segment) => segment.endOffset <= startOffset);
  const dirty = segments.slice(clean.length).filter((segment) => segment.endOffset <= endOffset);
  const [oldest] = dirty;
  if (!oldest) return undefined;
  const dirtyRatio = bytesOf(dirty) / (bytesOf(clean) + bytesOf(dirty));
  const maxLagMs = settings['max.compaction.lag.ms'];
  const isOverdue = () => maxLagMs < LONG_MAX && oldest.firstTimestampMs < wallMs - maxLagMs;
  const isDue = dirtyRatio > settings['min.cleanable.dirty.ratio'] || isOverdue();
  const safeOffset = isDue ? Math.min(endOffset, durablyStableOffset(log)) : 0;
  return safeOffset > startOffset ? { startOffset, endOffset: safeOffset } : undefined;
}

/**
 * A record may displace an older one only once it is flushed and replicated, with its marker if it has one,
 * or a power cut could take both. Staying under the snapshot at a segment's start, which is never pruned,
 * also means that recovery never replays cleaned batches.
 */
function durablyStableOffset({ local, highWatermark }: Log): number {
  const segment = local.segments[local.indexOfSegment(Math.min(local.flusher.recoveryPoint, highWatermark))];
  const snapshot = segment && local.snapshots.newest(local.firstOffset, segment.baseOffset);
  return snapshot ? Math.min(snapshot.offset, snapshot.state.firstUnstableOffset) : 0;
}
