import { z } from 'zod';
import type { Failure } from '../outcome.ts';
import { payloadSchema, recordInputSchema, topicNameSchema, type SendReceipt } from '../records.ts';
import { actorNameSchema as name } from './name.ts';

export const MAX_RECORDS_PER_SECOND = 100_000;

export const codeSchema = z.string().max(100_000, 'Code is limited to 100,000 characters.');

export const producerSchema = z.strictObject({
  name,
  topic: topicNameSchema,
  /** Producer settings, `acks` among them, over Kafka's defaults. */
  settings: z.record(z.string(), z.string()).default({}),
  /** TypeScript or JavaScript. Null leaves the choice to Kafka's own partitioner. */
  partitioner: codeSchema.nullable().default(null),
});

/** What may stand in a stream's key and value. */
export const PLACEHOLDERS = {
  '{{n}}': "The record's number in the stream, from 1.",
  '{{phone}}': 'A random phone number that starts with 135, 138, 130 or 186.',
  '{{random:100}}': 'A random whole number below 100, or any other limit.',
  '{{pick:a|b|c}}': 'One of the choices, at random.',
  '{{uuid}}': 'A random id.',
  '{{time}}': 'The time of sending.',
};

export const streamSchema = recordInputSchema.extend({
  key: payloadSchema.default(null),
  value: payloadSchema.default('record {{n}}'),
  recordsPerSecond: z
    .number()
    .min(0.01, 'A stream sends at least 0.01 records a second.')
    .max(MAX_RECORDS_PER_SECOND, `A stream sends at most ${MAX_RECORDS_PER_SECOND} records a second.`)
    .default(10),
  /** Null goes on until it is stopped. */
  count: z.int().min(1, 'A stream needs a record.').nullable().default(null),
});

export const producerCommandSchema = z.discriminatedUnion('type', [
  /** Creates it, or replaces the one of that name, whose stream goes on under the new settings. */
  z.strictObject({ type: z.literal('producer.save'), producer: producerSchema }),
  /** Ends when the record is acknowledged or fails, which can take `delivery.timeout.ms`. */
  z.strictObject({ type: z.literal('producer.send'), name, record: recordInputSchema }),
  z.strictObject({ type: z.literal('producer.start'), name, stream: streamSchema }),
  /** Ends the stream. Records already sent are still delivered. */
  z.strictObject({ type: z.literal('producer.stop'), name }),
  /** Kills its process, with whatever it had buffered. The next send starts a new one. */
  z.strictObject({ type: z.literal('producer.crash'), name }),
  z.strictObject({ type: z.literal('producer.delete'), name }),
]);

export type ProducerSpec = z.output<typeof producerSchema>;
export type Stream = z.output<typeof streamSchema>;
export type ProducerCommand = z.output<typeof producerCommandSchema>;

export interface ProducerStatus {
  spec: ProducerSpec;
  state: 'idle' | 'streaming' | 'crashed';
  /** The stream that is running or ran last, and how many of its records were sent. */
  stream: (Stream & { sent: number }) | null;
  /** The counts start again when the cluster is opened. */
  sent: number;
  acknowledged: number;
  failed: number;
  /** Sent, and still waiting for an outcome. */
  pending: number;
  lastReceipt: SendReceipt | null;
  lastFailure: Failure | null;
}

/** Where each sample key goes. Null is a key that Kafka's own partitioner places by batch, not by hash. */
export type PartitionerPreview = ({ key: string | null } & (
  { partition: number | null } | { failure: Failure }
))[];
