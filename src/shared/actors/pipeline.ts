import type { PartitionChoice } from '../events/client.ts';
import type { RecordInput, SendReceipt } from '../records.ts';
import type { CodeSlot, ProducerFailure } from './producer.ts';

export interface BatchView {
  /** An `open` one still takes records; a `ready` one waits for its turn. */
  state: 'open' | 'ready' | 'in-flight' | 'retrying';
  records: number;
  sizeBytes: number;
  ageMs: number;
}

/** The accumulator and the sender of a running producer. */
export interface ProducerInsides {
  /** As its metadata has it, which can be up to `metadata.max.age.ms` old. 0 before it has any. */
  partitionCount: number;
  usedBytes: number;
  /** Sends that wait for metadata or for room in the buffer. */
  blocked: number;
  stickyPartition: number | null;
  /** The first partitions that hold batches, each with its oldest few. */
  queues: { partition: number; batchCount: number; batches: BatchView[] }[];
  queueCount: number;
  brokers: { brokerId: number; sent: number; inFlight: number }[];
}

/** Only the start of a long text, or of many bytes, is given. */
export type RecordText = Pick<RecordInput, 'key' | 'value' | 'headers'>;
export interface BytesView {
  sizeBytes: number;
  hex: string;
}

/** What the user's code made of one record. What lies after a failure is left out. */
export interface Passage {
  given: RecordText;
  intercepted: RecordText;
  /** Interceptors that threw, and were skipped. */
  skipped: ProducerFailure[];
  bytes?: { key: BytesView | null; value: BytesView | null };
  failure?: ProducerFailure;
}

/** One record on its way. Times count from its send. */
export interface RecordTrace extends Passage {
  placed?: { partition: number; choice: PartitionChoice };
  /** The first few, and the last. */
  attempts: { brokerId: number; afterMs: number; batchRecords: number; errorCode?: string }[];
  attemptCount: number;
  settled?: { afterMs: number; receipt: SendReceipt | null };
}

export interface CodeLog {
  slot: CodeSlot;
  lines: readonly string[];
}

export interface PipelineView {
  /** Null while it has no process. */
  insides: ProducerInsides | null;
  trace: RecordTrace | null;
  logs: CodeLog[];
}

export interface PreviewRow extends Passage {
  /** Null is a record that is placed by batch or by turn, and not by its key. */
  partition: number | null;
  /** Where it goes once partitions are added. */
  grownPartition: number | null;
  java: number | null;
  librdkafka: number | null;
}

export interface PipelinePreview {
  partitionCount: number;
  grownCount: number;
  /** Code that does not load, and so leaves no rows. */
  unloaded?: ProducerFailure;
  /** In the order of the keys. Slow code answers for fewer than were given. */
  rows: PreviewRow[];
  logs: CodeLog[];
}
