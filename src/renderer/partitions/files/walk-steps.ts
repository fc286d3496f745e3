import type { OffsetWalk, Probe } from '../../../shared/log-files.ts';
import { formatFromTo } from '../names.ts';
import { t } from './words.ts';

export interface Step {
  /** From 1, through all the stages. */
  number: number;
  text: string;
  /** The part of the list that is still in question, and the item tried, in percent. */
  bar?: { left: number; width: number; at: number };
  isResult?: boolean;
}

const barOf = ({ low, high, index }: Probe, count: number): Step['bar'] => ({
  left: (100 * low) / count,
  width: (100 * (high - low)) / count,
  at: (100 * (index + 0.5)) / count,
});

export function stagesOf(walk: OffsetWalk): { title: string; steps: Step[] }[] {
  const { segmentCount, segment, scanned, scannedCount } = walk;
  const headers = scanned.map(({ position, baseOffset, lastOffset }) => ({
    text: t.header(position, formatFromTo(baseOffset, lastOffset)),
  }));
  if (scannedCount > scanned.length)
    headers.splice(-1, 0, { text: t.headersLeftOut(scannedCount - scanned.length) });
  const isThere = (scanned.at(-1)?.baseOffset ?? 0) <= walk.offset;

  let number = 0;
  const stage = (title: string, steps: Omit<Step, 'number'>[], result: string) => ({
    title,
    steps: [...steps, { text: result, isResult: true }].map((step) => ({ ...step, number: ++number })),
  });
  return [
    stage(
      t.stages.segment(segmentCount),
      walk.segmentProbes.map((probe) => ({ text: t.segmentProbe(probe), bar: barOf(probe, segmentCount) })),
      t.segmentFound(segment.name),
    ),
    stage(
      t.stages.index(segment.offsetEntries),
      walk.indexProbes.map((probe) => ({
        text: t.indexProbe(probe),
        bar: barOf(probe, segment.offsetEntries),
      })),
      t.entryFound(walk.entry),
    ),
    stage(t.stages.scan, headers, isThere ? t.found(scannedCount) : t.foundNext),
  ];
}
