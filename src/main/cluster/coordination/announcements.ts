import { partitionKey } from '../../../shared/topic-partition.ts';

/**
 * Decides which events of one partition of an internal topic are sent, whichever brokers lead it: each fact once,
 * and nothing from a coordinator that has yet to learn that it was replaced. No answer or record depends on it.
 */
export class Announcer {
  #leaderEpoch = -1;
  /** The entries up to here have had their events, as have all that the cluster was opened with. */
  #endOffset = Infinity;

  onElected(leaderEpoch: number): void {
    this.#leaderEpoch = Math.max(this.#leaderEpoch, leaderEpoch);
  }

  /** After an unclean election, offsets are used a second time. */
  onLoaded(leaderEpoch: number, logEndOffset: number): void {
    if (this.speaksFor(leaderEpoch)) this.#endOffset = Math.min(this.#endOffset, logEndOffset);
  }

  speaksFor(leaderEpoch: number): boolean {
    return leaderEpoch >= this.#leaderEpoch;
  }

  /** Says whether it falls to this coordinator to send the events of a committed entry. */
  claim(leaderEpoch: number, endOffset: number): boolean {
    if (!this.speaksFor(leaderEpoch) || endOffset <= this.#endOffset) return false;
    this.#endOffset = endOffset;
    return true;
  }
}

/** The announcers of a whole cluster. */
export class Announcements {
  readonly #announcers = new Map<string, Announcer>();

  of(topicId: string, partition: number): Announcer {
    const key = partitionKey(topicId, partition);
    const announcer = this.#announcers.get(key) ?? new Announcer();
    this.#announcers.set(key, announcer);
    return announcer;
  }
}
