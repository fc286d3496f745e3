import type { CrashPlan } from '../../../shared/actors/consumer.ts';
import type { ClusterEvent, PartitionRef } from '../../../shared/events/cluster.ts';
import type { Finding } from '../../../shared/ledger/findings.ts';
import type { TimelineEntry } from '../../../shared/state.ts';
import type { MessageStatus } from '../../../shared/traffic.ts';
import { isInternalTopic } from '../../cluster/metadata/internal-topics.ts';

export type WorldEvent =
  | ClusterEvent
  | { type: 'stream-started' | 'stream-ended' | 'producer-crashed' | 'consumer-stopped'; name: string }
  | { type: 'consumer-crashed'; name: string; plan: CrashPlan | undefined }
  | { type: 'actor-failed'; name: string; message: string }
  | { type: 'sink-went-down' | 'sink-came-up'; group: string }
  | { type: 'finding-made'; finding: Finding }
  | { type: 'message-dropped'; message: MessageStatus }
  | { type: 'save-failed'; message: string };

/** Stands in a sentence for all the partitions of which it is said at one moment. */
export const PARTITIONS = '\0';

export type Tone = TimelineEntry['tone'];
export type Worded = (Pick<TimelineEntry, 'tone' | 'text'> & { partition?: PartitionRef }) | undefined;

export const say = (tone: Tone, en: string, zh: string): Worded => ({ tone, text: { en, zh } });

/** Kafka's own topics have 50 partitions each, whose every election would drown the rest. */
export const sayOf = (partition: PartitionRef, tone: Tone, en: string, zh: string): Worded =>
  isInternalTopic(partition.topic) ? undefined : { tone, text: { en, zh }, partition };
