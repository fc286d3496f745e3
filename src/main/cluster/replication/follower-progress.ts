/** The open fetch through which a leader reaches a follower. */
export interface FollowerLink {
  /** When its broker last fetched, whether or not it named this partition. */
  readonly lastFetchMs: number;
  /** Has the next response look at this partition. `urgent` ends a fetch that is waiting. */
  touch(urgent: boolean): void;
}

/** What a leader knows of one follower in one epoch, all of it from that follower's fetches. */
export class FollowerProgress {
  /** -1 until its first fetch. */
  logEndOffset = -1;
  logStartOffset = -1;
  brokerEpoch = -1;
  link: FollowerLink | undefined;
  lastCaughtUpMs: number;
  #lastFetchMs = -Infinity;
  #leaderEndAtLastFetch = Infinity;

  constructor(lastCaughtUpMs: number) {
    this.lastCaughtUpMs = lastCaughtUpMs;
  }

  onFetch(fetchOffset: number, leaderEndOffset: number, nowMs: number): void {
    // Under steady load a follower never reaches the log end, only the end as it was one fetch ago.
    if (fetchOffset >= leaderEndOffset) this.lastCaughtUpMs = nowMs;
    else if (fetchOffset >= this.#leaderEndAtLastFetch) this.#caughtUpAt(this.#lastFetchMs);
    this.logEndOffset = fetchOffset;
    this.#leaderEndAtLastFetch = leaderEndOffset;
    this.#lastFetchMs = nowMs;
  }

  /** Fetches leave out a partition that is caught up, so they are credited when it stops being so. */
  onLeaderAppend(previousEndOffset: number): void {
    if (!this.link) return;
    if (this.logEndOffset === previousEndOffset) this.#caughtUpAt(this.link.lastFetchMs);
    this.link.touch(true);
  }

  isCaughtUp(leaderEndOffset: number, nowMs: number, maxLagMs: number): boolean {
    return this.logEndOffset === leaderEndOffset || nowMs - this.lastCaughtUpMs <= maxLagMs;
  }

  #caughtUpAt(timeMs: number): void {
    this.lastCaughtUpMs = Math.max(this.lastCaughtUpMs, timeMs);
  }
}
