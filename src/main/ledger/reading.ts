import type { CommitTrigger } from '../../shared/events/client.ts';
import type { CommittedOffset } from '../../shared/events/coordinator.ts';
import type { Cause, ConsumerExit, Resumption } from '../../shared/ledger/causes.ts';
import type { RecordRange, Verdict } from '../../shared/ledger/findings.ts';
import { held, lineage, rangesOf, type History } from './history.ts';
import {
  between,
  forgetOldest,
  MAX_SPANS,
  overlaps,
  put,
  remove,
  within,
  without,
  type Spans,
} from './spans.ts';
import { condense, judgeSpans, type Judgement, type Story } from './verdict.ts';

/** One life of a built-in consumer, on one partition. */
export interface Reader {
  readonly consumer: string;
  /** Polled, and not processed yet. */
  readonly queue: Spans;
  /** The next offset to poll, while it has the partition. */
  position: number | undefined;
  /** It polled something since it was given the partition. */
  active: boolean;
  /** The leader epoch of the last record that it polled since its position was set. */
  polledEpoch?: number;
  lastCommit: { offset: number; trigger: CommitTrigger } | undefined;
  commitFailure: string | null;
}

/** What one group has done with one partition. */
export interface Reading {
  readonly group: string;
  readers: Reader[];
  processed: Spans;
  processedCount: number;
  /** Repeats that the sink made harmless. */
  absorbedCount: number;
  /** Processed in a transaction that has not committed. */
  provisional: Spans;
  repeated: Spans<Story>;
  /** Dropped by a reader, or jumped over. They are skipped for as long as the group is past them. */
  owed: Spans<Story>;
  /** Verdicts too old to keep range by range. */
  closed: Judgement[];
  /** Where a new member would start. */
  resumeOffset: number;
  /** The highest offset that a built-in member tried to commit. A higher one is someone else's work. */
  ownCommitOffset: number;
  /** Below it the ledger does not know what was processed, and claims nothing new. */
  horizon: number;
  /** Below it the sink was cleared, so to start past a record is not to skip it. */
  clearedOffset: number;
  /** Why the records that were processed last may come again, and how they did. */
  lastExit: Cause | undefined;
  lastResumption: Cause | undefined;
  /** The last commit, if it was a late asynchronous one that took the offset back. */
  staleCommit?: { from: number; offset: number } | undefined;
}

export function emptyReading(group: string): Reading {
  return {
    group,
    readers: [],
    processed: [],
    processedCount: 0,
    absorbedCount: 0,
    provisional: [],
    repeated: [],
    owed: [],
    closed: [],
    resumeOffset: 0,
    ownCommitOffset: 0,
    horizon: 0,
    clearedOffset: 0,
    lastExit: undefined,
    lastResumption: undefined,
  };
}

export function noteProcessed(reading: Reading, records: RecordRange): void {
  const repeats = within(reading.processed, [records]);
  remove(reading.owed, records);
  put(reading.processed, records, null);
  for (const { endOffset } of forgetOldest(reading.processed))
    reading.horizon = Math.max(reading.horizon, endOffset);
  if (repeats.length === 0) return;
  for (const range of without(repeats, within(reading.repeated, repeats)))
    put(reading.repeated, range, storyOfRepeat(reading, range));
  close(reading, 'duplicated', forgetOldest(reading.repeated));
}

function storyOfRepeat(
  { lastExit, lastResumption, staleCommit }: Reading,
  { startOffset }: RecordRange,
): Story {
  const ending: Cause[] = [lastResumption ?? [], { type: 'processed-again' } as const].flat();
  if (staleCommit && startOffset >= staleCommit.offset && startOffset < staleCommit.from)
    return { causes: [{ type: 'stale-commit', ...staleCommit }, ...ending], cure: 'no-stale-commits' };
  const evicted = lastExit?.type === 'left-uncommitted' && lastExit.exit === 'evicted';
  return {
    causes: lastExit ? [lastExit, ...ending] : ending,
    cure: evicted ? 'poll-in-time' : 'idempotent-sink',
  };
}

/** The group's offset is committed here, and with it the transactions that did the work before it. */
function settleProvisional(reading: Reading, offset: number): void {
  for (const range of between(reading.provisional, 0, offset)) {
    remove(reading.provisional, range);
    noteProcessed(reading, range);
  }
}

/** An idle consumer commits the same offset over and over, which is not worth a save. */
export function isNews(
  { resumeOffset, provisional }: Reading,
  { offset, previousOffset }: CommittedOffset,
): boolean {
  return offset !== previousOffset || offset !== resumeOffset || provisional.length > 0;
}

export function noteCommitted(reading: Reading, { offset, previousOffset }: CommittedOffset): void {
  const isLate = reading.readers.some(
    ({ lastCommit, position = 0 }) => lastCommit?.trigger === 'async' && position >= previousOffset,
  );
  reading.resumeOffset = offset;
  if (offset < previousOffset) reading.lastExit = { type: 'commit-moved-back', offset };
  if (offset !== previousOffset)
    reading.staleCommit = offset < previousOffset && isLate ? { from: previousOffset, offset } : undefined;
  settleProvisional(reading, offset);
}

export function noteSwallowed(reading: Reading, reader: Reader, record: RecordRange): void {
  const { consumer } = reader;
  remove(reader.queue, record);
  if (overlaps(reading.processed, record)) return;
  const causes: Cause[] = [
    { type: 'polled', consumer },
    { type: 'error-swallowed', consumer },
  ];
  put(reading.owed, record, { causes, cure: 'retry-failed-work' });
  const middle = reading.owed[MAX_SPANS / 2];
  if (reading.owed.length <= MAX_SPANS || !middle || middle.startOffset > reading.resumeOffset) return;
  reading.horizon = Math.max(reading.horizon, middle.startOffset);
  close(reading, 'skipped', forgetOldest(reading.owed));
}

function close(reading: Reading, verdict: Verdict, spans: Spans<Story>): void {
  if (spans.length > 0)
    reading.closed = condense([...reading.closed, ...judgeSpans(verdict, reading.group, spans)]);
}

export function noteIgnored(reading: Reading, reader: Reader, record: RecordRange): boolean {
  const repeat = overlaps(reading.processed, record);
  remove(reader.queue, record);
  if (repeat) reading.absorbedCount++;
  else owe(reading, [{ ...record, tag: null }], { causes: [{ type: 'turned-away' }], cure: 'steady-log' });
  return repeat;
}

export interface Move {
  readonly from: number | undefined;
  readonly to: number;
  readonly cause: Resumption;
}

/** What a reading needs to know of its partition. */
export interface Log {
  readonly history: History;
  /** The records that a consumer could have been given. */
  readonly records: Spans;
}

export function notePosition(reading: Reading, reader: Reader, { from, to, cause }: Move, log: Log): void {
  const resumed: Cause = { type: 'resumed', consumer: reader.consumer, offset: to, resumption: cause };
  reader.position = to;
  reader.polledEpoch = undefined;
  // An application that seeks lets go of what it held.
  if (cause === 'seek') reader.queue.length = 0;
  reading.lastResumption = resumed;
  if (cause !== 'seek') reading.resumeOffset = to;
  if (cause === 'committed') settleProvisional(reading, to);
  if (cause === 'committed' && to > reading.ownCommitOffset) reading.horizon = Math.max(reading.horizon, to);

  const { logStartOffset } = log.history;
  const passed = within(log.records, held(log.history));
  if (cause === 'out-of-range')
    owe(reading, between(passed, from ?? Infinity, logStartOffset), {
      causes: [{ type: 'removed-unread' }, resumed],
      cure: 'longer-retention',
    });
  const cure = cause === 'no-offset' || cause === 'out-of-range' ? 'reset-earliest' : 'seek-with-care';
  owe(reading, between(passed, logStartOffset, to), { causes: [resumed], cure });
}

/** A position can outlive the log in which it was taken. The reader has then passed records that it never met. */
export function noteNewEpoch(
  reading: Reading,
  reader: Reader,
  { leaderEpoch, startOffset }: RecordRange,
  log: Log,
): void {
  reader.polledEpoch = leaderEpoch;
  const earlier = between(
    rangesOf(lineage(log.history, leaderEpoch)),
    log.history.logStartOffset,
    startOffset,
  );
  const unmet = without(within(log.records, earlier), [
    ...reading.provisional,
    ...reading.readers.flatMap(({ queue }) => queue),
  ]);
  owe(reading, unmet, {
    causes: [{ type: 'log-replaced', consumer: reader.consumer, offset: startOffset }],
    cure: 'steady-log',
  });
}

/** Adds those of the records that the group is known not to have processed, unless they have a story already. */
function owe(reading: Reading, records: Spans, story: Story): void {
  const known = between(records, Math.max(reading.horizon, reading.clearedOffset), Infinity);
  for (const range of without(without(known, reading.processed), reading.owed))
    put(reading.owed, range, story);
}

/** The reader no longer has the partition, although it may still work on what it polled. */
export function noteRelease(reading: Reading, reader: Reader, exit: ConsumerExit): void {
  const { consumer, commitFailure } = reader;
  if (reader.active) reading.lastExit = { type: 'left-uncommitted', consumer, exit, commitFailure };
  reader.active = false;
  reader.position = undefined;
}

export function noteEnd(reading: Reading, reader: Reader, exit: ConsumerExit): void {
  const { consumer, lastCommit } = reader;
  noteRelease(reading, reader, exit);
  reading.readers = reading.readers.filter((other) => other !== reader);
  const dropped = without(between(reader.queue, reading.horizon, Infinity), reading.processed);
  const drop = (ranges: Spans, trigger: CommitTrigger | null): void => {
    const causes: Cause[] = [
      { type: 'polled', consumer },
      { type: 'committed-early', trigger },
      { type: 'left-unprocessed', consumer, exit },
    ];
    for (const range of ranges) put(reading.owed, range, { causes, cure: 'commit-after-work' });
  };
  drop(between(dropped, 0, lastCommit?.offset ?? 0), lastCommit?.trigger ?? null);
  drop(between(dropped, lastCommit?.offset ?? 0, Infinity), null);
}

export function forgetProcessed(reading: Reading): void {
  const ends = reading.processed.map(({ endOffset }) => endOffset);
  reading.clearedOffset = Math.max(reading.clearedOffset, reading.resumeOffset, ...ends);
  const { readers, resumeOffset, ownCommitOffset, horizon, clearedOffset } = reading;
  Object.assign(reading, emptyReading(reading.group), {
    readers,
    resumeOffset,
    ownCommitOffset,
    horizon,
    clearedOffset,
  });
}

export function forgetVerdicts(reading: Reading): void {
  const frontier = frontierOf(reading);
  const skipped = between(reading.owed, 0, frontier);
  reading.clearedOffset = Math.max(reading.clearedOffset, ...skipped.map(({ endOffset }) => endOffset));
  Object.assign(reading, { repeated: [], owed: without(reading.owed, skipped), closed: [] });
}

/** The offset below which the group will not come back. */
function frontierOf({ readers, resumeOffset }: Reading): number {
  const positions = readers.flatMap(({ position }) => position ?? []);
  return positions.length > 0 ? Math.min(...positions) : resumeOffset;
}

/** `uncommitted` are the records of open and aborted transactions. */
export function judgeReading(reading: Reading, history: History, uncommitted: Spans): Judgement[] {
  const passed = within(between(reading.owed, 0, frontierOf(reading)), held(history));
  const skipped = without(passed, [
    ...uncommitted,
    ...reading.provisional,
    ...reading.readers.flatMap(({ queue }) => queue),
  ]);
  const { group, closed, repeated } = reading;
  return [...closed, ...judgeSpans('skipped', group, skipped), ...judgeSpans('duplicated', group, repeated)];
}
