import type { Params } from '../../../shared/api.ts';
import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { PartitionRange, RecordCount } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { baseOffsetOf, isControl, lastOffsetOf, recordCountOf } from '../../protocol/records/batch.ts';
import { inspect, peek } from '../../storage/log/inspection.ts';
import type { Log } from '../../storage/log/log.ts';
import { countWhile } from '../../storage/log/search.ts';
import type { Segment } from '../../storage/log/segment.ts';
import { leadingLog, withFates } from './log-source.ts';
import { clamp, costOf, READ_BYTES, recordsIn, type SourceBatch } from './source.ts';

/** What one call may read. The next goes on from there. */
const BUDGET_BYTES = 8 * 1024 * 1024;
const REMEMBERED_ANSWERS = 32;

interface Budget {
  leftBytes: number;
}

/** How many of a segment's records lie below the offset. */
interface Milestone {
  readonly offset: number;
  readonly records: number;
}

/** The running count of one segment. It is asked only below the last stable offset, where nothing changes. */
class Tally {
  readonly truncations: number;
  readonly #log: Log;
  readonly #segment: Segment;
  /** One for each read's worth of the file. */
  readonly #milestones: Milestone[] = [];
  readonly #answers = new Map<number, number>();

  constructor(log: Log, segment: Segment) {
    this.#log = log;
    this.#segment = segment;
    this.truncations = log.local.truncations;
  }

  /** It falls short of the offset if the budget runs out. */
  countBelow(offset: number, budget: Budget): Milestone {
    const known = this.#answers.get(offset);
    if (known !== undefined) return { offset, records: known };
    const milestones = this.#milestones;
    const passed = countWhile(milestones.length, (index) => (milestones[index]?.offset ?? 0) <= offset);
    let reached = milestones[passed - 1] ?? { offset: this.#segment.baseOffset, records: 0 };
    while (reached.offset < offset) {
      if (budget.leftBytes <= 0) return reached;
      const { chunks, nextOffset } = peek(this.#log, this.#segment, reached.offset, READ_BYTES);
      budget.leftBytes -= costOf(chunks);
      const range = { startOffset: reached.offset, endOffset: Math.min(offset, nextOffset) };
      const records = withFates(this.#log, chunks).reduce(
        (sum, batch) => sum + countIn(batch, range),
        reached.records,
      );
      reached = { offset: range.endOffset, records };
      if (nextOffset < offset && nextOffset > (milestones.at(-1)?.offset ?? 0)) milestones.push(reached);
    }
    if (this.#answers.size === REMEMBERED_ANSWERS) this.#answers.clear();
    this.#answers.set(offset, reached.records);
    return reached;
  }
}

function countIn(batch: SourceBatch, range: OffsetRange): number {
  const { bytes, fate } = batch;
  if (fate === 'aborted' || isControl(bytes) || baseOffsetOf(bytes) >= range.endOffset) return 0;
  const isWithin = baseOffsetOf(bytes) >= range.startOffset && lastOffsetOf(bytes) < range.endOffset;
  return isWithin ? recordCountOf(bytes) : recordsIn(batch, range).toArray().length;
}

/** Compaction replaces a segment, and so its tally. */
const tallies = new WeakMap<Segment, Tally>();

function tallyOf(log: Log, segment: Segment): Tally {
  let tally = tallies.get(segment);
  if (tally?.truncations !== log.local.truncations) tallies.set(segment, (tally = new Tally(log, segment)));
  return tally;
}

function countInLog(log: Log, wanted: OffsetRange, budget: Budget): RecordCount {
  const startOffset = Math.max(wanted.startOffset, log.logStartOffset);
  const endOffset = Math.max(startOffset, Math.min(wanted.endOffset, log.highWatermark));
  const stableEnd = clamp({ startOffset, endOffset }, log.lastStableOffset);
  const count: RecordCount = {
    records: stableEnd - startOffset,
    unstableOffsets: endOffset - stableEnd,
    state: 'exact',
  };
  // The offsets are taken for records, less those that a tally knows to hold none.
  for (const segment of log.local.segments) {
    const from = Math.max(startOffset, segment.baseOffset);
    const to = Math.min(stableEnd, segment.denseFrom);
    if (from >= to) continue;
    try {
      const tally = tallyOf(log, segment);
      const [low, high] = inspect(
        () => [tally.countBelow(from, budget), tally.countBelow(to, budget)] as const,
      );
      if (low.offset === from && high.offset > from)
        count.records -= high.offset - from - (high.records - low.records);
      if (low.offset < from || high.offset < to) count.state = 'counting';
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      count.state = 'unreadable';
    }
  }
  return count;
}

/**
 * The records in each range, as a read_committed consumer would get them: no markers, none aborted, none compacted
 * away. Plain batches that were written since the broker started cost no read; others are read once.
 */
export function countRecords(
  cluster: Cluster,
  ranges: readonly (PartitionRange & { topic: string })[],
): RecordCount[] {
  const budget = { leftBytes: BUDGET_BYTES };
  return ranges.map(({ topic, partition, startOffset = 0, endOffset = Infinity }) => {
    const held = cluster.held(topic)?.partition(partition);
    const log = held && leadingLog(held, held.logs())?.log;
    if (!log) return { records: 0, unstableOffsets: 0, state: 'unreadable' };
    return countInLog(log, { startOffset, endOffset }, budget);
  });
}

/** A count for each item, which is a range or a whole topic. They are all counted in one call. */
export function countEach(
  items: Params<'countRecords'>['of'],
  partitionCountOf: (topic: string) => number,
  count: (ranges: (PartitionRange & { topic: string })[]) => RecordCount[],
): RecordCount[] {
  const ranges = items.map((item) =>
    'partition' in item
      ? [item]
      : Array.from({ length: partitionCountOf(item.topic) }, (_, partition) => ({ ...item, partition })),
  );
  const counts = count(ranges.flat());
  return ranges.map(({ length }) => sumCounts(counts.splice(0, length)));
}

function sumCounts(counts: readonly RecordCount[]): RecordCount {
  const states = new Set(counts.map(({ state }) => state));
  return {
    records: counts.reduce((sum, { records }) => sum + records, 0),
    unstableOffsets: counts.reduce((sum, { unstableOffsets }) => sum + unstableOffsets, 0),
    state: (['counting', 'unreadable', 'offsets'] as const).find((state) => states.has(state)) ?? 'exact',
  };
}
