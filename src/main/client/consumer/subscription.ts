import { compareText } from '../topic-partition.ts';
import type { TopicView } from '../network/cluster-view.ts';
import type { RebalanceListener } from './record.ts';

/** The topics that the application wants its share of. */
export class Subscription {
  readonly #excludesInternal: boolean;
  #pattern: RegExp | undefined;
  /** Sorted, and a new array only when it changes. */
  #topics: readonly string[] = [];
  listener: RebalanceListener = {};
  /** The leader of a classic group must also watch what the other members read. */
  groupTopics: readonly string[] = [];

  constructor(excludesInternal: boolean) {
    this.#excludesInternal = excludesInternal;
  }

  get isActive(): boolean {
    return this.isPattern || this.#topics.length > 0;
  }

  get isPattern(): boolean {
    return this.#pattern !== undefined;
  }

  get topics(): readonly string[] {
    return this.#topics;
  }

  /** As in Java, a pattern must match the whole name. */
  set(wanted: readonly string[] | RegExp): void {
    const isPattern = wanted instanceof RegExp;
    this.#pattern = isPattern
      ? new RegExp(`^(?:${wanted.source})$`, wanted.flags.replace(/[gy]/g, ''))
      : undefined;
    if (!isPattern) this.#setTopics(wanted);
  }

  matchAgainst(known: ReadonlyMap<string, TopicView>): void {
    const pattern = this.#pattern;
    if (!pattern) return;
    const eligible = [...known].filter(
      ([, topic]) => topic.partitionCount > 0 && !(topic.isInternal && this.#excludesInternal),
    );
    this.#setTopics(eligible.map(([name]) => name).filter((name) => pattern.test(name)));
  }

  #setTopics(topics: readonly string[]): void {
    const sorted = [...new Set(topics)].sort(compareText);
    if (sorted.join() !== this.#topics.join()) this.#topics = sorted;
  }
}
