import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { Link } from './links.ts';

/** A member fetches this soon after it has asked where to start, if there is anything to fetch. */
const START_WINDOW_MS = 10_000;
/** The connections of a process that dies close within this time of each other. */
const DEATH_MS = 250;
const MAX_CANDIDATES = 8;

/** One connection's fetches of one partition, for as long as they leave no gap. */
export interface Stream {
  readonly clientId: string;
  readonly link: Link;
  readonly startOffset: number;
  /** The furthest that it has got, and where its next fetch would start. */
  endOffset: number;
  nextOffset: number;
  fetchedAtMs: number;
  /** The groups that it may be reading for. It is one's at most. */
  readonly groups: Set<string>;
}

/** Where a member that has just been given a partition is expected to fetch. */
export interface Start {
  /** -1 if the group has none, and auto.offset.reset decides. */
  readonly committed: number;
  readonly logStartOffset: number;
  readonly highWatermark: number;
  /** Where the group's last member began. With no commit, a stream that begins earlier may be anybody's. */
  readonly floorOffset: number;
  readonly atMs: number;
  matchedAtMs?: number;
}

interface Candidate {
  readonly fromOffset: number;
  stream: Stream;
}

/** The member that has a partition, and the streams that may be its own. Client ids are shared, so there can be several. */
export class Owner {
  readonly memberId: string;
  readonly clientId: string;
  /** To its coordinator. */
  link: Link;
  start: Start;
  #candidates: Candidate[] = [];

  constructor(memberId: string, clientId: string, link: Link, start: Start) {
    this.memberId = memberId;
    this.clientId = clientId;
    this.link = link;
    this.start = start;
  }

  get isWaiting(): boolean {
    return this.start.matchedAtMs === undefined;
  }

  get #hasEnded(): boolean {
    return this.link.closedAtMs !== undefined && !this.link.isStale;
  }

  /** The offset from which the stream counts as its own. */
  fromOffsetOf(stream: Stream): number | undefined {
    return this.#candidates.find((candidate) => candidate.stream === stream)?.fromOffset;
  }

  /** However late. */
  mayOwn(stream: Stream, offset: number): boolean {
    // A broken connection to the coordinator alone does not stop a member fetching.
    const isClosed = ({ stream: { link } }: Candidate): boolean => link.closedAtMs !== undefined;
    const hasDied = this.#hasEnded && !this.isWaiting && this.#candidates.every(isClosed);
    if (stream.clientId !== this.clientId || hasDied) return false;
    const live = this.#candidates.filter((candidate) => !mayHaveEnded(candidate.stream, stream));
    if (!this.isWaiting && live.length > 0 && !isContested(live)) return false;
    const isUnsure = this.isWaiting || isContested(this.#candidates);
    return (isUnsure && this.#startsAt(offset)) || this.#candidates.some((each) => continues(stream, each));
  }

  expects({ clientId }: Stream, offset: number, nowMs: number): boolean {
    const { committed, highWatermark, floorOffset, atMs, matchedAtMs } = this.start;
    if (clientId !== this.clientId || this.#hasEnded || (committed < 0 && offset < floorOffset)) return false;
    const sinceMs = matchedAtMs ?? (offset < highWatermark ? atMs : nowMs);
    return nowMs - sinceMs <= START_WINDOW_MS && this.#startsAt(offset);
  }

  adopt(stream: Stream, fromOffset: number, nowMs: number): void {
    if (this.isWaiting) this.#candidates = [];
    this.start.matchedAtMs ??= nowMs;
    if (this.fromOffsetOf(stream) === undefined && this.#candidates.length < MAX_CANDIDATES)
      this.#candidates.push({ fromOffset, stream });
  }

  /** A new leader, a nearer replica or a broken connection moves a stream to another connection. */
  follow(stream: Stream): void {
    if (stream.clientId !== this.clientId || this.#hasEnded) return;
    for (const candidate of this.#candidates) {
      if (stream.startOffset <= candidate.fromOffset || !continues(stream, candidate)) continue;
      for (const group of candidate.stream.groups) stream.groups.add(group);
      candidate.stream = stream;
    }
  }

  /** What it fetched, whichever of the streams is its own. */
  fetched(nowMs: number): OffsetRange | undefined {
    if (isContested(this.#candidates)) return undefined;
    const possible = this.link.isStale
      ? this.#candidates
      : this.#lastingAsLong(this.link.closedAtMs ?? nowMs);
    if (possible.length === 0) return undefined;
    return {
      startOffset: Math.max(...possible.map(({ fromOffset }) => fromOffset)),
      endOffset: Math.min(...possible.map(({ stream }) => stream.endOffset)),
    };
  }

  #startsAt(offset: number): boolean {
    const { committed, logStartOffset, highWatermark } = this.start;
    return committed >= logStartOffset
      ? offset === committed
      : offset === logStartOffset || offset >= highWatermark;
  }

  /** A stream that ended before the member did, or outlived it, was another process's. */
  #lastingAsLong(endedAtMs: number): Candidate[] {
    const gapMs = ({ stream }: Candidate): number => (stream.link.closedAtMs ?? Infinity) - endedAtMs;
    const lasting = this.#candidates.filter((candidate) => gapMs(candidate) >= -DEATH_MS);
    const endedWithIt = lasting.filter((candidate) => gapMs(candidate) <= DEATH_MS);
    return endedWithIt.length > 0 || isContested(lasting) ? endedWithIt : lasting;
  }
}

function mayHaveEnded({ link }: Stream, next: Stream): boolean {
  return link.closedAtMs !== undefined || link.isStale === true || link.brokerId !== next.link.brokerId;
}

function continues(next: Stream, { fromOffset, stream }: Candidate): boolean {
  return (
    mayHaveEnded(stream, next) && next.startOffset >= fromOffset && next.startOffset <= stream.nextOffset
  );
}

/** With fewer streams than groups that may own them, any of the groups may be the one that has none. */
function isContested(candidates: readonly Candidate[]): boolean {
  const streams = new Set(candidates.map(({ stream }) => stream));
  return streams.size < new Set(streams.values().flatMap(({ groups }) => groups)).size;
}
