import type { OffsetRange } from '../../shared/events/cluster.ts';
import type { OddOffset, ReplicaLog } from '../../shared/log-files.ts';
import { isFold, type Axis } from './axis.ts';

export type CellKind = 'record' | 'above' | 'diverged' | 'unflushed' | OddOffset['kind'];

export interface Cell extends OffsetRange {
  kind: CellKind;
  line: number;
}

export interface Strip extends ReplicaLog {
  /** From here on, a power cut has emptied its files. */
  cutAt: number | null;
}

/** More than this, and the older ones share a band. */
const EPOCHS_SHOWN = 4;

export function landmarksOf(strip: Strip): number[] {
  const { logStartOffset, logEndOffset, lastStableOffset, highWatermark, divergesAt, cutAt, epochs } = strip;
  const starts = epochs.slice(-EPOCHS_SHOWN).map(({ startOffset }) => startOffset);
  return [logStartOffset, logEndOffset, lastStableOffset, highWatermark, divergesAt, cutAt, ...starts].filter(
    (offset): offset is number => offset !== null && offset >= logStartOffset && offset <= logEndOffset,
  );
}

export function cellsOf(strip: Strip, axis: Axis, odd: readonly OddOffset[]): Cell[] {
  function kindOf(column: OffsetRange): CellKind {
    const at = column.startOffset;
    if (at >= (strip.cutAt ?? Infinity)) return 'unflushed';
    if (at >= (strip.divergesAt ?? Infinity)) return 'diverged';
    if (at >= strip.highWatermark) return 'above';
    if (isFold(column)) return 'record';
    return odd.find(({ brokerId, offset }) => brokerId === strip.brokerId && offset === at)?.kind ?? 'record';
  }
  return axis.columns.flatMap((column, index) =>
    column.startOffset >= strip.logStartOffset && column.endOffset <= strip.logEndOffset
      ? [{ ...column, kind: kindOf(column), line: index + 1 }]
      : [],
  );
}

/** Each run of columns that one epoch wrote. Epochs that start within a fold share one. */
export function bandsOf(strip: Strip, axis: Axis): { first: number; last: number; span: string }[] {
  const written = strip.epochs.filter(({ startOffset }) => startOffset < strip.logEndOffset);
  const runs = [
    ...Map.groupBy(written, ({ startOffset }) => axis.lineAt(Math.max(startOffset, strip.logStartOffset))),
  ];
  return runs.flatMap(([line, epochs], index) => {
    const endLine = runs[index + 1]?.[0] ?? axis.lineAt(strip.logEndOffset);
    const [first, last] = [epochs[0], epochs.at(-1)];
    return first && last && line < endLine
      ? [{ first: first.epoch, last: last.epoch, span: `${line} / ${endLine}` }]
      : [];
  });
}
