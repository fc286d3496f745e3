import { createHash } from 'node:crypto';
import { compareText } from '../../../../shared/topic-partition.ts';
import { namePattern } from '../../coordination/pattern.ts';
import type { MetadataImage, Topic } from '../../metadata/image.ts';
import type { Profile } from './state.ts';

/** Turns the names and patterns that members subscribe to into the topics that exist now. */
export class Subscriptions {
  readonly #metadata: MetadataImage;
  readonly #matches = new Map<string, Topic[]>();
  #matchedAtOffset = NaN;

  constructor(metadata: MetadataImage) {
    this.#metadata = metadata;
  }

  topicsOf({ subscribedTopicNames, subscribedTopicRegex }: Profile): Topic[] {
    const named = subscribedTopicNames.flatMap((name) => this.#metadata.topics.get(name) ?? []);
    return subscribedTopicRegex ? [...named, ...this.#matching(subscribedTopicRegex)] : named;
  }

  topicIdsOf(profile: Profile): Set<string> {
    return new Set(this.topicsOf(profile).map(({ id }) => id));
  }

  /** Each once, by name. */
  topicsOfAll(profiles: readonly Profile[]): Topic[] {
    const topics = new Set(profiles.flatMap((profile) => this.topicsOf(profile)));
    return [...topics].sort((a, b) => compareText(a.name, b.name));
  }

  /** Changes whenever the partitions to assign do (KIP-1101). */
  hashOf(profiles: readonly Profile[]): number {
    const topics = this.topicsOfAll(profiles).map(({ id, partitions }) => `${id}:${partitions.length}`);
    return topics.length === 0 ? 0 : createHash('sha256').update(topics.join()).digest().readUIntBE(0, 6);
  }

  #matching(pattern: string): Topic[] {
    if (this.#matchedAtOffset !== this.#metadata.offset) this.#matches.clear();
    this.#matchedAtOffset = this.#metadata.offset;
    let topics = this.#matches.get(pattern);
    if (!topics) {
      const matches = namePattern(pattern);
      topics = [...this.#metadata.topics.values()].filter(({ name }) => matches(name));
      this.#matches.set(pattern, topics);
    }
    return topics;
  }
}
