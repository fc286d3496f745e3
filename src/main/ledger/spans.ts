import { isDeepStrictEqual } from 'node:util';
import type { RecordRange } from '../../shared/ledger/findings.ts';

/** Records that share a tag, which says whatever the list's owner needs to know of them. */
export interface Span<Tag = null> {
  leaderEpoch: number;
  startOffset: number;
  endOffset: number;
  tag: Tag;
}

/**
 * A set of one partition's records, as plain data that can be saved. Spans are sorted by epoch and offset and
 * never overlap. Neighbours with equal tags are one span, so a healthy stream of any length costs one.
 */
export type Spans<Tag = null> = Span<Tag>[];

export function rangeOf({ leaderEpoch, offset }: { leaderEpoch: number; offset: number }): RecordRange {
  return { leaderEpoch, startOffset: offset, endOffset: offset + 1 };
}

export function countOf(ranges: readonly RecordRange[]): number {
  return ranges.reduce((count, { startOffset, endOffset }) => count + endOffset - startOffset, 0);
}

/** The index of the first span that does not lie wholly before the range. */
function seek(spans: readonly RecordRange[], { leaderEpoch, startOffset }: RecordRange): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const span = spans[middle] as RecordRange;
    const before =
      span.leaderEpoch === leaderEpoch ? span.endOffset <= startOffset : span.leaderEpoch < leaderEpoch;
    if (before) low = middle + 1;
    else high = middle;
  }
  return low;
}

function meets(span: RecordRange | undefined, range: RecordRange): boolean {
  return span?.leaderEpoch === range.leaderEpoch && span.startOffset < range.endOffset;
}

export function overlaps(spans: readonly RecordRange[], range: RecordRange): boolean {
  return meets(spans[seek(spans, range)], range);
}

/** Takes the range out, and returns the index at which it was. */
export function remove<Tag>(spans: Spans<Tag>, range: RecordRange): number {
  const from = seek(spans, range);
  if (range.startOffset >= range.endOffset) return from;
  let to = from;
  while (meets(spans[to], range)) to++;
  const [first, last] = [spans[from], spans[to - 1]];
  if (to === from || !first || !last) return from;
  const head = first.startOffset < range.startOffset ? [{ ...first, endOffset: range.startOffset }] : [];
  const tail = last.endOffset > range.endOffset ? [{ ...last, startOffset: range.endOffset }] : [];
  spans.splice(from, to - from, ...head, ...tail);
  return from + head.length;
}

/** Adds the range, in place of any tag that its records had. */
export function put<Tag>(spans: Spans<Tag>, range: RecordRange, tag: Tag): void {
  const { leaderEpoch, startOffset, endOffset } = range;
  if (startOffset >= endOffset) return;
  const index = remove(spans, range);
  const joins = (span: Span<Tag> | undefined): span is Span<Tag> =>
    span?.leaderEpoch === leaderEpoch &&
    (span.endOffset === startOffset || span.startOffset === endOffset) &&
    (span.tag === tag || isDeepStrictEqual(span.tag, tag));
  const [before, after] = [spans[index - 1], spans[index]];
  const joinedEnd = joins(after) ? (spans.splice(index, 1)[0] ?? after).endOffset : endOffset;
  if (joins(before)) before.endOffset = joinedEnd;
  else spans.splice(index, 0, { leaderEpoch, startOffset, endOffset: joinedEnd, tag });
}

/** The parts of the spans that lie in the ranges, which are sorted as spans are. */
export function within<T extends RecordRange>(spans: readonly T[], ranges: readonly RecordRange[]): T[] {
  const parts: T[] = [];
  for (const range of ranges) {
    for (let index = seek(spans, range); meets(spans[index], range); index++) {
      const span = spans[index] as T;
      const startOffset = Math.max(span.startOffset, range.startOffset);
      const endOffset = Math.min(span.endOffset, range.endOffset);
      if (startOffset < endOffset) parts.push({ ...span, startOffset, endOffset });
    }
  }
  return parts;
}

export function without<Tag>(spans: Spans<Tag>, ranges: readonly RecordRange[]): Spans<Tag> {
  const rest = [...spans];
  for (const range of ranges) remove(rest, range);
  return rest;
}

/** The parts between two offsets, in whichever epoch. */
export function between<T extends RecordRange>(spans: readonly T[], from: number, to: number): T[] {
  return spans
    .filter(({ startOffset, endOffset }) => Math.max(startOffset, from) < Math.min(endOffset, to))
    .map((span) => ({
      ...span,
      startOffset: Math.max(span.startOffset, from),
      endOffset: Math.min(span.endOffset, to),
    }));
}

/** The ranges of the first records. */
export function firstOf(ranges: readonly RecordRange[], count: number): RecordRange[] {
  const first: RecordRange[] = [];
  for (const range of ranges) {
    if (count <= 0) break;
    first.push({ ...range, endOffset: Math.min(range.endOffset, range.startOffset + count) });
    count -= range.endOffset - range.startOffset;
  }
  return first;
}

/** Some of the records, one by one. */
export function pageOf(
  ranges: readonly RecordRange[],
  skip: number,
  limit: number,
): { leaderEpoch: number; offset: number }[] {
  const records = [];
  for (const { leaderEpoch, startOffset, endOffset } of ranges) {
    for (let offset = startOffset + skip; offset < endOffset && records.length < limit; offset++)
      records.push({ leaderEpoch, offset });
    skip = Math.max(0, skip - (endOffset - startOffset));
  }
  return records;
}

/** Transaction markers and compaction leave holes, so a list can grow with no incident. This bounds it. */
export const MAX_SPANS = 1000;

/** Forgets the older half of a list that has grown too long, and returns what it forgot. */
export function forgetOldest<Tag>(spans: Spans<Tag>): Spans<Tag> {
  return spans.length > MAX_SPANS ? spans.splice(0, spans.length - MAX_SPANS / 2) : [];
}
