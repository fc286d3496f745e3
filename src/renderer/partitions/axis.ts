import type { OffsetRange } from '../../shared/events/cluster.ts';

/** A fold is as wide as this many cells. */
export const FOLD_CELLS = 3;

/** The columns that a partition's strips share: one for each offset near a landmark, and folds for the rest. */
export class Axis {
  readonly columns: readonly OffsetRange[];

  /** Each landmark becomes the edge of a column. The first and the last are the ends. */
  constructor(landmarks: readonly number[], roomCells: number) {
    const edges = [...new Set(landmarks)].sort((a, b) => a - b);
    const stretches = edges.slice(1).map((end, index) => {
      const start = edges[index] ?? end;
      return { start, end, foldStart: start, foldEnd: end };
    });
    let spare =
      roomCells - stretches.reduce((sum, { start, end }) => sum + Math.min(end - start, FOLD_CELLS), 0);
    // Cells are peeled off each fold in turn, the newest first, and from either side.
    for (let round = 0; round < roomCells; round++) {
      for (const stretch of stretches.toReversed()) {
        if (spare <= 0 || stretch.foldEnd - stretch.foldStart <= FOLD_CELLS) continue;
        if (round % 2 === 0) stretch.foldEnd--;
        else stretch.foldStart++;
        spare--;
      }
    }
    this.columns = stretches.flatMap(({ start, end, foldStart, foldEnd }) =>
      foldEnd - foldStart <= FOLD_CELLS
        ? cells(start, end)
        : [
            ...cells(start, foldStart),
            { startOffset: foldStart, endOffset: foldEnd },
            ...cells(foldEnd, end),
          ],
    );
  }

  /** For `grid-template-columns`. A few cells keep their size, and folds take up the slack. */
  get template(): string {
    const hasFolds = this.columns.some(isFold);
    const cell = hasFolds ? 'minmax(0, 1fr)' : 'minmax(0, 52px)';
    return this.columns.map((column) => (isFold(column) ? `minmax(0, ${FOLD_CELLS}fr)` : cell)).join(' ');
  }

  /** The grid line at an offset, or at the start of the fold that hides it. */
  lineAt(offset: number): number {
    return 1 + this.columns.filter(({ endOffset }) => endOffset <= offset).length;
  }

  /** For `grid-column`. Undefined if the range covers no column. */
  span(startOffset: number, endOffset: number): string | undefined {
    const [from, to] = [this.lineAt(startOffset), this.lineAt(endOffset)];
    return from < to ? `${from} / ${to}` : undefined;
  }
}

export function isFold({ startOffset, endOffset }: OffsetRange): boolean {
  return endOffset - startOffset > 1;
}

function cells(start: number, end: number): OffsetRange[] {
  return Array.from({ length: end - start }, (_, index) => ({
    startOffset: start + index,
    endOffset: start + index + 1,
  }));
}
