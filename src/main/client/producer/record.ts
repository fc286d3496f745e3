import type { TopicPartition } from '../../../shared/topic-partition.ts';

/** Without a serializer, text is sent as UTF-8. */
export type Payload = string | Buffer | null;

export interface ProducerRecord {
  readonly topic: string;
  readonly value: Payload;
  readonly key?: Payload;
  readonly headers?: readonly { readonly key: string; readonly value: Payload }[];
  readonly partition?: number;
  readonly timestampMs?: number;
  /** The caller's name for this send, from 0 up. It comes back in events and never reaches the wire. */
  readonly sendId?: number;
}

/** The offset is -1 with acks=0. After a failure, whatever was not settled is -1. */
export interface RecordMetadata extends TopicPartition {
  readonly offset: number;
  readonly timestampMs: number;
}

export type SendCallback = (metadata: RecordMetadata, error: Error | undefined) => void;

/** What a partitioner may know of the record's topic. */
export interface TopicLayout {
  readonly partitionCount: number;
  /** The partitions that have a leader. */
  readonly availablePartitions: readonly number[];
}

export type Partitioner = (record: ProducerRecord, layout: TopicLayout) => number;
type Serializer = (record: ProducerRecord) => Buffer | null;

/** The application's code in the pipeline. If a serializer or the partitioner throws, nothing is sent. */
export interface ProducerPlugins {
  readonly keySerializer?: Serializer;
  readonly valueSerializer?: Serializer;
  readonly partitioner?: Partitioner;
}
