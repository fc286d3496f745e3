import { compareText } from '../../../shared/topic-partition.ts';
import type { TopicView } from '../network/cluster-view.ts';
import type { RebalanceListener } from './record.ts';

/** Names, or a pattern as a test of each name. */
export type Wanted = readonly string[] | ((topic: string) => boolean);

/** The topics that the application wants its share of. */
export class Subscription {
  readonly #excludesInternal: boolean;
  #pattern: ((topic: string) => boolean) | undefined;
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

  set(wanted: Wanted): void {
    this.#pattern = typeof wanted === 'function' ? wanted : undefined;
    if (typeof wanted !== 'function') this.#setTopics(wanted);
  }

  matchAgainst(known: ReadonlyMap<string, TopicView>): void {
    const pattern = this.#pattern;
    if (!pattern) return;
    const eligible = [...known].filter(
      ([, topic]) => topic.partitionCount > 0 && !(topic.isInternal && this.#excludesInternal),
    );
    this.#setTopics(eligible.map(([name]) => name).filter((name) => pattern(name)));
  }

  #setTopics(topics: readonly string[]): void {
    const sorted = [...new Set(topics)].sort(compareText);
    if (sorted.join() !== this.#topics.join()) this.#topics = sorted;
  }
}
