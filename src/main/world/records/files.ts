import type { Params } from '../../../shared/api.ts';
import type {
  BatchPage,
  IndexEntry,
  OffsetWalk,
  Probe,
  SegmentPage,
  SegmentView,
} from '../../../shared/log-files.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { HeldLog } from '../../cluster/held-logs.ts';
import { baseOffsetOf, lastOffsetOf, sizeOf } from '../../protocol/records/batch.ts';
import { bytesOnDisk, isCutShort, peek, segmentAt, shortIndex } from '../../storage/log/inspection.ts';
import type { Log } from '../../storage/log/log.ts';
import type { Segment } from '../../storage/log/segment.ts';
import { withFates } from './log-source.ts';
import { batchViewOf } from './views.ts';

/** A page of large batches ends early, since each is read whole for its CRC. */
const PAGE_BYTES = 4 * 1024 * 1024;
const MAX_SCAN_SHOWN = 100;

function segmentView(log: Log, segment: Segment): SegmentView {
  const { path, baseOffset, endOffset, indexes } = segment;
  return {
    name: path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.')),
    startOffset: baseOffset,
    endOffset,
    sizeBytes: bytesOnDisk(log, segment),
    maxTimestampMs: indexes.maxTimestampMs,
    ...indexes.counts,
  };
}

export function listSegments(
  { brokerId, log }: HeldLog,
  { skip, limit }: Params<'listSegments'>,
): SegmentPage {
  const { segments, folder, context } = log.local;
  return {
    brokerId,
    folder: context.disk.locate(folder.path),
    total: segments.length,
    segments: segments.slice(skip, skip + limit).map((segment) => segmentView(log, segment)),
  };
}

export function listBatches(log: Log, { offset, limit }: Params<'listBatches'>): BatchPage {
  const segment = segmentAt(log, offset);
  let position: number | undefined;
  const onHeader = (header: Buffer, at: number): void => {
    if (lastOffsetOf(header) >= offset) position ??= at;
  };
  const { chunks } = peek(log, segment, offset, PAGE_BYTES, { onHeader, maxBatches: limit });
  const batches: BatchPage['batches'] = [];
  for (const batch of withFates(log, chunks)) {
    position ??= 0;
    batches.push({ ...batchViewOf(batch), position });
    position += batch.bytes.length;
  }
  const last = batches.at(-1);
  const isEnd = !last || last.position + last.sizeBytes >= bytesOnDisk(log, segment);
  return { batches, nextOffset: isEnd ? null : last.lastOffset + 1 };
}

export function listIndexEntries(log: Log, request: Params<'listIndexEntries'>): IndexEntry[] {
  const { baseOffset, indexes, path } = segmentAt(log, request.segment);
  // Retention or compaction has taken it since the caller last looked.
  if (baseOffset !== request.segment) return [];
  const count = request.index === 'offset' ? indexes.counts.offsetEntries : indexes.counts.timeEntries;
  try {
    return Array.from({ length: Math.min(request.limit, count - request.skip) }, (_, at) => {
      const entry =
        request.index === 'offset'
          ? indexes.offsetEntry(request.skip + at)
          : indexes.timeEntry(request.skip + at);
      return { offset: entry.lastOffset, value: 'position' in entry ? entry.position : entry.timestampMs };
    });
  } catch (error) {
    throw isCutShort(error) ? shortIndex(path) : error;
  }
}

/** Listens in on the searches and the scan that serve a fetch from the disk. */
export function walkToOffset(log: Log, offset: number): OffsetWalk {
  const { logStartOffset, logEndOffset, local } = log;
  if (logStartOffset === logEndOffset)
    throw new UserError('This replica is empty, so there is no offset to find.');
  if (offset < logStartOffset || offset >= logEndOffset)
    throw new UserError(`This replica holds offsets ${logStartOffset} to ${logEndOffset - 1}.`);

  const segmentProbes: Probe[] = [];
  const segment = segmentAt(log, offset, (probe) =>
    segmentProbes.push({ ...probe, offset: local.segments[probe.index]?.baseOffset ?? 0 }),
  );
  const walk: OffsetWalk = {
    offset,
    segmentCount: local.segments.length,
    segmentProbes,
    segment: segmentView(log, segment),
    indexProbes: [],
    entry: null,
    scanned: [],
    scannedCount: 0,
  };
  const { chunks } = peek(log, segment, offset, 1, {
    onIndexProbe(probe) {
      const { lastOffset, position } = segment.indexes.offsetEntry(probe.index);
      walk.indexProbes.push({ ...probe, offset: lastOffset });
      if (probe.passed) walk.entry = { offset: lastOffset, value: position };
    },
    onHeader(header, position) {
      if ((walk.scanned.at(-1)?.lastOffset ?? -1) >= offset) return;
      walk.scanned[Math.min(walk.scannedCount++, MAX_SCAN_SHOWN - 1)] = {
        position,
        baseOffset: baseOffsetOf(header),
        lastOffset: lastOffsetOf(header),
        sizeBytes: sizeOf(header),
      };
    },
  });
  if (chunks.length === 0)
    throw new UserError(`Offset ${offset} was never flushed, and the power cut took it.`);
  return walk;
}
