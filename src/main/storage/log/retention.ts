import type { DeletionReason } from '../../../shared/events/storage.ts';
import type { Task } from '../../runtime/task.ts';
import type { Log } from './log.ts';
import type { Segment } from './segment.ts';

/** Deletes whole segments, oldest first and below the high watermark, up to the first that is to be kept. */
export function* applyRetention(log: Log): Task {
  const { settings, context, active } = log.local;
  const startOffset = log.logStartOffset;
  deleteWhile(log, 'log-start', (segment) => segment !== active && segment.endOffset <= startOffset);
  if (!settings['cleanup.policy'].includes('delete')) return;

  if (settings['retention.bytes'] >= 0) {
    let excessBytes = log.sizeBytes - settings['retention.bytes'];
    deleteWhile(log, 'retention-size', (segment) => (excessBytes -= segment.sizeBytes) >= 0);
  }
  if (settings['retention.ms'] >= 0) {
    const keptFromMs = context.cutoffMs(settings['retention.ms']);
    deleteWhile(log, 'retention-time', (segment) => segment.newestMs < keptFromMs);
  }
}

function deleteWhile(log: Log, reason: DeletionReason, isExpired: (segment: Segment) => boolean): void {
  const { local, logStartOffset } = log;
  const expired = local.segments.filter((segment) => segment.sizeBytes > 0);
  const keptAt = expired.findIndex((segment) => segment.endOffset > log.highWatermark || !isExpired(segment));
  if (keptAt >= 0) expired.length = keptAt;
  if (expired.length === 0) return;

  if (expired.at(-1) === local.active) local.roll('retention');
  const startOffset = reason === 'log-start' ? local.firstOffset : logStartOffset;
  local.deleteOldest(expired.length);
  local.emit({
    type: 'segments-deleted',
    reason,
    startOffset,
    endOffset: local.firstOffset,
    segments: expired.length,
    sizeBytes: expired.reduce((sum, segment) => sum + segment.sizeBytes, 0),
  });
}
