import { z } from 'zod';
import type { Failure } from '../outcome.ts';
import { partitionSchema, topicNameSchema } from '../records.ts';
import type { Overrides } from '../settings/setting.ts';
import { defineWords } from '../words.ts';
import type { LowLevelStatus, LowLevelStep } from './low-level.ts';
import { actorNameSchema as name } from './name.ts';
import { codeSchema } from './producer.ts';
import { SINK_WRITES, sinkCommandSchema } from './sink.ts';

/** A manual commit is made once for each poll's batch, before or after its work. */
export const COMMIT_MODES = ['auto', 'before-work', 'after-work'] as const;
/** `async-retry` sends a failed commit again a second later, by when a later one may have been stored. */
const COMMIT_CALLS = ['sync', 'async', 'async-retry'] as const;
const CONSUMER_SHAPES = [
  /** Finishes a batch before it polls again. */
  'plain-loop',
  /** Hands a batch to a worker, and polls on. */
  'worker-queue',
  /** A plain loop that catches a failed write to the sink, and goes on. */
  'swallowed-error',
  /** A plain loop that writes to `output`, and to no sink. */
  'consume-transform-produce',
  /** No group, no sink and no loop: `consumer.step` makes each request. */
  'low-level',
] as const;
/** `close` lets the error end the loop, and calls close() in a finally block, where auto commit commits. */
const SINK_ERROR_POLICIES = ['retry', 'crash', 'close'] as const;
export const CRASH_POINTS = ['before-work', 'after-work', 'after-commit'] as const;

/** Each reads on from "crash" in English, and goes before 崩溃 in Chinese. */
export const CRASH_MOMENTS = defineWords<Record<CrashPlan['point'], (record: number | string) => string>>(
  {
    'before-work': (record) => `before the work on record ${record}`,
    'after-work': (record) => `after the work on record ${record}`,
    'after-commit': (record) => `after the commit of record ${record}`,
  },
  {
    'before-work': (record) => `在处理第 ${record} 条消息之前`,
    'after-work': (record) => `在处理第 ${record} 条消息之后`,
    'after-commit': (record) => `在提交第 ${record} 条消息之后`,
  },
);

/** Where a new consumer departs from Kafka's defaults, so that it reads what is there and restarts soon. */
export const STARTING_CONSUMER_SETTINGS = {
  'auto.offset.reset': 'earliest',
  'session.timeout.ms': '6000',
  'heartbeat.interval.ms': '2000',
};

/** Null takes a setting away. */
export function withSettings(
  settings: Overrides,
  changes: Record<string, string | null>,
): Record<string, string> {
  const merged = Object.entries({ ...settings, ...changes });
  return Object.fromEntries(merged.flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
}

const outputSchema = z.strictObject({
  topic: topicNameSchema,
  /** Each batch's output and offsets are one transaction, whose id is the consumer's name. `commit` is unused. */
  transactional: z.boolean().default(false),
  /** The code of `function transform(record)`. Without it, records are copied. */
  transform: codeSchema.optional(),
});

const fields = {
  /** Empty only for the low-level shape, which ignores it. */
  group: z.string().trim().max(255),
  topics: z.array(topicNameSchema).min(1, 'A consumer needs a topic.').max(100),
  shape: z.enum(CONSUMER_SHAPES),
  commit: z.enum(COMMIT_MODES),
  /** How a manual commit is made. */
  commitCall: z.enum(COMMIT_CALLS),
  /** How long each record takes. Its result is written at the end of that time. */
  workMs: z.int().min(0).max(600_000),
  sink: z.enum(SINK_WRITES),
  /** What a plain loop or a worker does when the sink refuses a write. */
  onSinkError: z.enum(SINK_ERROR_POLICIES),
  output: outputSchema,
  /** The partition of its first topic that the low-level shape reads. */
  partition: partitionSchema,
};

export const consumerSchema = z.strictObject({
  name,
  group: fields.group.default(''),
  topics: fields.topics,
  shape: fields.shape.default('plain-loop'),
  commit: fields.commit.default('auto'),
  commitCall: fields.commitCall.default('sync'),
  workMs: fields.workMs.default(0),
  sink: fields.sink.default('append'),
  onSinkError: fields.onSinkError.default('retry'),
  output: fields.output.optional(),
  partition: fields.partition.default(0),
  /** Consumer settings over Kafka's defaults, but for group.id and enable.auto.commit, which are set above. */
  settings: z.record(z.string(), z.string()).default(STARTING_CONSUMER_SETTINGS),
});

export const crashPlanSchema = z.strictObject({
  /** `after-commit` waits for the first commit that covers the record. */
  point: z.enum(CRASH_POINTS),
  /** Counted from 1, among the records whose work has not begun when the crash is armed. */
  atRecord: z.int().min(1, 'Records are counted from 1.'),
});

export const consumerCommandSchema = z.discriminatedUnion('type', [
  /**
   * Creates it, stopped, or replaces the one of that name. A running one restarts, unless only `workMs`,
   * `onSinkError` or auto.commit.interval.ms changed.
   */
  z.strictObject({ type: z.literal('consumer.save'), consumer: consumerSchema }),
  /** Saves it with only these fields changed. Settings are merged, and null takes one away. */
  z.strictObject({
    type: z.literal('consumer.change'),
    name,
    ...z.object(fields).partial().shape,
    settings: z.record(z.string(), z.string().nullable()).optional(),
  }),
  /** Adds another like it, which runs if the first does. A static member's copy has its name as instance id. */
  z.strictObject({ type: z.literal('consumer.copy'), name, as: name }),
  z.strictObject({ type: z.literal('consumer.start'), name }),
  /** Gives back the records that it has not processed, commits exactly the rest, and leaves the group. */
  z.strictObject({ type: z.literal('consumer.stop'), name }),
  /** Kills its process. The group keeps its place until its session ends. */
  z.strictObject({ type: z.literal('consumer.crash'), name }),
  /** Plans one crash, whether or not it is running. Null calls it off. */
  z.strictObject({ type: z.literal('consumer.arm'), name, crash: crashPlanSchema.nullable() }),
  /** Stops it if it runs, then starts it. */
  z.strictObject({ type: z.literal('consumer.restart'), name }),
  /** Moves a running consumer, in every partition that it has unless told which. It drops what it holds of them. */
  z.strictObject({
    type: z.literal('consumer.seek'),
    name,
    to: z.union([z.enum(['earliest', 'latest']), z.int().min(0)]),
    topic: topicNameSchema.optional(),
    partition: partitionSchema.optional(),
  }),
  /** Takes a low-level consumer's next step, and starts it first if need be. */
  z.strictObject({ type: z.literal('consumer.step'), name }),
  z.strictObject({ type: z.literal('consumer.delete'), name }),
  ...sinkCommandSchema.options,
]);

export type ConsumerSpec = z.output<typeof consumerSchema>;
export type CrashPlan = z.output<typeof crashPlanSchema>;
export type ConsumerCommand = z.output<typeof consumerCommandSchema>;
export type Seek = Omit<Extract<ConsumerCommand, { type: 'consumer.seek' }>, 'type' | 'name'>;

/** The next offset to poll, and the one after the last that was processed. Null until it has a position. */
export interface PartitionProgress {
  topic: string;
  partition: number;
  fetched: number | null;
  processed: number | null;
  /** The follower that the leader sent it to (KIP-392). Null while it reads from the leader. */
  readReplica: number | null;
}

/** A time in which a rebalance left a member with no partition to read, by the world's wall clock. */
export interface RebalancePause {
  startMs: number;
  /** Null while it lasts. */
  endMs: number | null;
  /** `joining`: it had none before. `revoked`: it gave all up. `lost`: the group went on without it. */
  cause: 'joining' | 'revoked' | 'lost';
  /** The generation, or member epoch, that ended it. */
  generation: number | null;
}

/** The statement of its program that an application is at. */
export type ProgramStep =
  | LowLevelStep
  | 'init-transactions'
  | 'poll'
  | 'commit'
  | 'work'
  | 'write'
  | 'sink-error'
  | 'send-offsets'
  | 'commit-transaction'
  | 'abort-transaction'
  | 'close';

export interface ConsumerStatus {
  spec: ConsumerSpec;
  /** `joining` lasts until the group has dealt out its partitions. `failed` is ended by `lastFailure`. */
  state: 'stopped' | 'joining' | 'running' | 'stopping' | 'crashed' | 'failed';
  assignment: { topic: string; partition: number }[];
  /** Kept after it stops or crashes, until it is given partitions again. */
  progress: PartitionProgress[];
  memberId: string | null;
  /** Its crashed self, for as long as the group waits for it. */
  ghost: { memberId: string; expiresInMs: number } | null;
  /** The latest few, oldest first. */
  pauses: RebalancePause[];
  /** Where its loop is, and its worker if that is busy. After a crash, where they were. */
  steps: ProgramStep[];
  /** The count starts again when the cluster is opened. */
  processed: number;
  /** Polled, and not processed yet. */
  queued: number;
  armedCrash: CrashPlan | null;
  lastFailure: Failure | null;
  lowLevel: LowLevelStatus | null;
}
