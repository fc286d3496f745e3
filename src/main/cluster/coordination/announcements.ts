/** What has been told of one partition of an internal topic, by whichever brokers led it. */
export class Announced {
  /** The newest in which a coordinator has taken the partition over. */
  leaderEpoch = -1;
  /** Entries that end here or earlier have had their events. Unknown until the first load. */
  endOffset = Infinity;
}

/**
 * The cluster's memory of its coordinators' events, so that watchers hear each fact once, and nothing from a
 * coordinator that has yet to learn that it was replaced. It decides no answer and no record.
 */
export class Announcements {
  readonly #partitions = new Map<string, Announced>();

  of(topicId: string, partition: number): Announced {
    const key = `${topicId}:${partition}`;
    const announced = this.#partitions.get(key) ?? new Announced();
    this.#partitions.set(key, announced);
    return announced;
  }
}
