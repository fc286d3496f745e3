import type { TopicStatus } from '../../../shared/cluster/status.ts';

/** By topic id, which is all that newer requests carry (KIP-516). */
export type TopicNames = ReadonlyMap<string, string>;

export const topicNames = (topics: readonly TopicStatus[]): TopicNames =>
  new Map(topics.map(({ id, name }) => [id, name]));
