import { z } from 'zod';
import type { Failure } from '../outcome.ts';
import { payloadSchema, recordInputSchema, topicNameSchema, type SendReceipt } from '../records.ts';
import { actorNameSchema as name, nameSchema } from './name.ts';

export const MAX_RECORDS_PER_SECOND = 500_000;
export const MAX_INTERCEPTORS = 5;

export const codeSchema = z.string().max(100_000, 'Code is limited to 100,000 characters.');

export const producerSchema = z.strictObject({
  name,
  topic: topicNameSchema,
  /** Producer settings, `acks` and `transactional.id` among them, over Kafka's defaults. */
  settings: z.record(z.string(), z.string()).default({}),
  /** TypeScript or JavaScript, each with `onSend`, `onAcknowledgement` or both. They run in this order. */
  interceptors: z
    .array(codeSchema)
    .max(MAX_INTERCEPTORS, `A producer has at most ${MAX_INTERCEPTORS} interceptors.`)
    .default([]),
  /** Null sends the text as UTF-8. */
  keySerializer: codeSchema.nullable().default(null),
  valueSerializer: codeSchema.nullable().default(null),
  /** Null leaves the choice to Kafka's own partitioner. */
  partitioner: codeSchema.nullable().default(null),
});

const everySchema = z.int().min(1).optional();

/** Its key and value may hold placeholders. */
export const streamSchema = recordInputSchema
  .extend({
    key: payloadSchema.default(null),
    value: payloadSchema.default('record {{n}}'),
    recordsPerSecond: z
      .number()
      .min(0.01, 'A stream sends at least 0.01 records a second.')
      .max(MAX_RECORDS_PER_SECOND, `A stream sends at most ${MAX_RECORDS_PER_SECOND} records a second.`)
      .default(10),
    /** Null goes on until it is stopped. */
    count: z.int().min(1, 'A stream needs a record.').nullable().default(null),
    /** Every Nth record has a null value. */
    tombstoneEvery: everySchema,
    /** The stream runs its own transactions, of this many records each. */
    commitEvery: everySchema,
    /** Every Nth of those is aborted instead. */
    abortEvery: everySchema,
  })
  .refine(
    ({ commitEvery, abortEvery }) => commitEvery !== undefined || abortEvery === undefined,
    'abortEvery counts transactions, so it needs commitEvery.',
  );

const FUNCTION_KINDS = ['interceptor', 'serializer', 'partitioner'] as const;
const functionFields = { kind: z.enum(FUNCTION_KINDS), name: nameSchema };

export const producerCommandSchema = z.discriminatedUnion('type', [
  /** Creates it, or replaces the one of that name, whose stream goes on under the new settings. */
  z.strictObject({ type: z.literal('producer.save'), producer: producerSchema }),
  /** Ends when the record is acknowledged or fails, which can take `delivery.timeout.ms`. */
  z.strictObject({ type: z.literal('producer.send'), name, record: recordInputSchema }),
  /** Sends these in order, in the background, and waits for no outcome. Ending a transaction waits for them. */
  z.strictObject({
    type: z.literal('producer.send-all'),
    name,
    records: z.array(recordInputSchema).max(10_000, 'A list has at most 10,000 records.'),
    /** Between two records. With more than `linger.ms`, each gets a batch of its own. */
    intervalMs: z.number().min(0).max(3_600_000).default(0),
  }),
  z.strictObject({ type: z.literal('producer.start'), name, stream: streamSchema }),
  /** Ends the stream. Records already sent are still delivered. */
  z.strictObject({ type: z.literal('producer.stop'), name }),
  /** A process's first also calls initTransactions, which fences any other with its `transactional.id`. */
  z.strictObject({ type: z.literal('producer.begin'), name }),
  z.strictObject({ type: z.literal('producer.commit'), name }),
  z.strictObject({ type: z.literal('producer.abort'), name }),
  /** Kills its process, with whatever it had buffered. The next send starts a new one. */
  z.strictObject({ type: z.literal('producer.crash'), name }),
  z.strictObject({ type: z.literal('producer.delete'), name }),
  /** Keeps code with the cluster, for any producer's editor to load. It replaces one of that kind and name. */
  z.strictObject({ type: z.literal('producer.save-function'), ...functionFields, code: codeSchema }),
  z.strictObject({ type: z.literal('producer.delete-function'), ...functionFields }),
]);

export type ProducerSpec = z.output<typeof producerSchema>;
export type ProducerInput = z.input<typeof producerSchema>;
export type Stream = z.output<typeof streamSchema>;
export type ProducerCommand = z.output<typeof producerCommandSchema>;
export type FunctionKindName = (typeof FUNCTION_KINDS)[number];

export interface SavedFunction {
  kind: FunctionKindName;
  name: string;
  code: string;
}

/** Where a piece of code stands in a spec. A number is an interceptor's index. */
export type CodeSlot = number | 'keySerializer' | 'valueSerializer' | 'partitioner';

export interface ProducerFailure extends Failure {
  /** The code that `line` is in. */
  slot?: CodeSlot;
  /** An interceptor failed, and the record went on without it. */
  isSkipped?: boolean;
}

export interface TransactionStatus {
  /** An `abortable` one has met an error. A `fenced` producer can do nothing more until it is restarted. */
  state: 'uninitialized' | 'ready' | 'open' | 'abortable' | 'committing' | 'aborting' | 'fenced';
  /** Both are -1 until initTransactions. */
  producerId: number;
  epoch: number;
  /** Sent in the transaction that is open, or was last. */
  records: number;
  committed: number;
  aborted: number;
}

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
  /** Times that a batch was put back for another attempt. */
  retries: number;
  /** By partition of its present topic, up to the last that got a record. */
  acknowledgedByPartition: number[];
  /** Null without a `transactional.id`. */
  transaction: TransactionStatus | null;
  lastReceipt: SendReceipt | null;
  lastFailure: ProducerFailure | null;
}
