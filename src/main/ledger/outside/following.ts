import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { Cause } from '../../../shared/ledger/causes.ts';
import type { RecordRange, Verdict } from '../../../shared/ledger/findings.ts';
import { held, rangesOf, type History } from '../history.ts';
import type { Log } from '../reading.ts';
import { between, forgetOldest, put, remove, within, without, type Spans } from '../spans.ts';
import { condense, judgeSpans, type Judgement, type Story } from '../verdict.ts';
import type { Link } from './links.ts';

/** What the wire shows of one group of outside consumers, on one partition. */
export interface Following {
  readonly group: string;
  /** Its last commit here was a member's, so a commit from no member is not the application's own. */
  subscribes: boolean;
  /** Fetched by a member, and committed. */
  read: Spans;
  /** Delivered, and due to come again, for the reason given. */
  due: Spans<Cause[]>;
  redelivered: Spans<Story>;
  skipped: Spans<Story>;
  /** Verdicts too old to keep range by range. */
  closed: Judgement[];
}

export function emptyFollowing(group: string): Following {
  return { group, subscribes: false, read: [], due: [], redelivered: [], skipped: [], closed: [] };
}

export function hasVerdicts({ redelivered, skipped, closed }: Following): boolean {
  return redelivered.length + skipped.length + closed.length > 0;
}

/** The records that a consumer could be given between two offsets: no markers, and nothing aborted or compacted. */
function recordsIn({ history, records }: Log, { startOffset, endOffset }: OffsetRange): Spans {
  return within(records, between(held(history), startOffset, endOffset));
}

function removeOffsets(spans: Spans<unknown>, startOffset: number, endOffset: number): void {
  for (const range of between(spans, startOffset, endOffset)) remove(spans, range);
}

/** A member committed `offset`, having fetched `fetched` since the commit before. */
export function noteProgress(
  following: Following,
  log: Log,
  offset: number,
  fetched: OffsetRange | undefined,
): void {
  following.subscribes = true;
  removeOffsets(following.due, 0, offset);
  if (!fetched) return;
  const endOffset = Math.min(offset, fetched.endOffset);
  for (const range of between(rangesOf(log.history.epochs), fetched.startOffset, endOffset))
    put(following.read, range, null);
  forgetOldest(following.read);
}

export function noteDue(following: Following, ranges: readonly RecordRange[], causes: Cause[]): void {
  for (const range of ranges) put(following.due, range, causes);
  forgetOldest(following.due);
}

/** A member that left with old records uncommitted. Only its return tells a slow poll from a close. */
export interface Lapse {
  /** To its coordinator. */
  readonly link: Link;
  readonly ranges: RecordRange[];
  readonly causes: Cause[];
  /** What another member has fetched meanwhile. */
  taken?: { range: OffsetRange; clientId: string };
}

export function noteLapse(following: Following, log: Log, lapse: Lapse, committedOffset: number): void {
  noteDue(following, lapse.ranges, lapse.causes);
  if (lapse.taken) noteFetched(following, log, lapse.taken.range, lapse.taken.clientId);
  removeOffsets(following.due, 0, committedOffset);
}

export function noteMovedBack(following: Following, offset: number, from: number): void {
  removeOffsets(following.skipped, offset, Infinity);
  noteDue(following, between(following.read, offset, from), [{ type: 'commit-moved-back', offset }]);
}

/** Records that the group had been given are left out: it may well have processed them. */
export function noteJumped(following: Following, log: Log, range: OffsetRange, story: Story): void {
  const known = [...following.read, ...following.due, ...following.skipped];
  for (const records of without(recordsIn(log, range), known)) put(following.skipped, records, story);
  closeOldest(following, 'skipped');
}

export function noteFetched(following: Following, log: Log, range: OffsetRange, clientId: string): void {
  const fetched = recordsIn(log, range);
  for (const records of without(within(following.due, fetched), following.redelivered)) {
    const causes: Cause[] = [...records.tag, { type: 'delivered-again', clientId }];
    put(following.redelivered, records, { causes, cure: cureOf(records.tag) });
  }
  removeOffsets(following.due, range.startOffset, range.endOffset);
  for (const records of fetched) remove(following.skipped, records);
  closeOldest(following, 'redelivered');
}

function cureOf(causes: readonly Cause[]): Story['cure'] {
  if (causes.some(({ type }) => type === 'commit-moved-back')) return 'seek-with-care';
  return causes.some(({ type }) => type === 'member-lapsed') ? 'poll-in-time' : 'idempotent-sink';
}

function closeOldest(following: Following, verdict: Verdict & keyof Following): void {
  const oldest = forgetOldest(following[verdict]);
  if (oldest.length > 0)
    following.closed = condense([...following.closed, ...judge(following, verdict, oldest)]);
}

function judge({ group }: Following, verdict: Verdict, spans: Spans<Story>): Judgement[] {
  return judgeSpans(verdict, group, spans).map((judgement) => ({ ...judgement, inferred: true }));
}

/** `uncommitted` are the records of open and aborted transactions. */
export function judgeFollowing(following: Following, history: History, uncommitted: Spans): Judgement[] {
  if (!hasVerdicts(following)) return [];
  return [
    ...following.closed,
    ...judge(following, 'skipped', without(within(following.skipped, held(history)), uncommitted)),
    ...judge(following, 'redelivered', without(following.redelivered, uncommitted)),
  ];
}
