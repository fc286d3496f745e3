import type { BrokerRegistration } from '../../storage/metadata-records.ts';
import type { MetadataImage } from '../metadata/image.ts';
import type { InternalTopic } from '../metadata/internal-topics.ts';

const INT_MIN = -(2 ** 31);

/** The partition that holds a group or a transactional id, by Java's string hash. -1 until the topic exists. */
export function partitionFor(metadata: MetadataImage, topic: InternalTopic, key: string): number {
  const count = metadata.topics.get(topic)?.partitions.length;
  if (!count) return -1;
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (Math.imul(hash, 31) + key.charCodeAt(index)) | 0;
  return hash === INT_MIN ? 0 : Math.abs(hash) % count;
}

export function coordinatorFor(
  metadata: MetadataImage,
  topic: InternalTopic,
  key: string,
): BrokerRegistration | undefined {
  const state = metadata.partition(topic, partitionFor(metadata, topic, key));
  const leader = state && metadata.brokers.get(state.leader);
  return leader?.fenced ? undefined : leader;
}
