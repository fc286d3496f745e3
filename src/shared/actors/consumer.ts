import { z } from 'zod';
import type { Failure } from '../outcome.ts';
import { topicNameSchema, type Payload } from '../records.ts';
import { actorNameSchema as name } from './name.ts';

/** A manual commit is made once for each poll's batch, before or after its work. */
export const COMMIT_MODES = ['auto', 'before-work', 'after-work'] as const;
/** A plain loop finishes a batch before it polls again. With a worker queue it hands it over and polls on. */
export const CONSUMER_SHAPES = ['plain-loop', 'worker-queue'] as const;
const CRASH_POINTS = ['before-work', 'after-work', 'after-commit'] as const;
/** Each reads on from "crash", and into "record 5". */
export const CRASH_WORDS: Record<CrashPlan['point'], string> = {
  'before-work': 'before the work on',
  'after-work': 'after the work on',
  'after-commit': 'after the commit of',
};

/** Where a new consumer departs from Kafka's defaults, so that it reads what is there and restarts soon. */
export const STARTING_CONSUMER_SETTINGS = {
  'auto.offset.reset': 'earliest',
  'session.timeout.ms': '6000',
  'heartbeat.interval.ms': '2000',
};

export const consumerSchema = z.strictObject({
  name,
  group: z.string().trim().min(1, 'A consumer needs a group.').max(255),
  topics: z.array(topicNameSchema).min(1, 'A consumer needs a topic.'),
  commit: z.enum(COMMIT_MODES).default('auto'),
  shape: z.enum(CONSUMER_SHAPES).default('plain-loop'),
  /** How long each record takes. Its row reaches the sink at the end of that time. */
  workMs: z.int().min(0).max(600_000).default(0),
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
  /** Creates it, stopped, or replaces the one of that name. A running one restarts unless only `workMs` changed. */
  z.strictObject({ type: z.literal('consumer.save'), consumer: consumerSchema }),
  z.strictObject({ type: z.literal('consumer.start'), name }),
  /** Gives back the records that it has not processed, commits exactly the rest, and leaves the group. */
  z.strictObject({ type: z.literal('consumer.stop'), name }),
  /** Kills its process. The group keeps its place until its session ends. */
  z.strictObject({ type: z.literal('consumer.crash'), name }),
  /** Plans one crash, whether or not it is running. Null calls it off. */
  z.strictObject({ type: z.literal('consumer.arm'), name, crash: crashPlanSchema.nullable() }),
  /** Stops it if it runs, then starts it. */
  z.strictObject({ type: z.literal('consumer.restart'), name }),
  z.strictObject({ type: z.literal('consumer.delete'), name }),
  /** Empties a group's sink, and with it the ledger's findings about what that group processed. */
  z.strictObject({ type: z.literal('sink.clear'), group: z.string() }),
]);

export type ConsumerSpec = z.output<typeof consumerSchema>;
export type CommitMode = ConsumerSpec['commit'];
export type CrashPlan = z.output<typeof crashPlanSchema>;
export type ConsumerCommand = z.output<typeof consumerCommandSchema>;

/** The next offset to poll, and the one after the last that was processed. Null until it has a position. */
export interface PartitionProgress {
  topic: string;
  partition: number;
  fetched: number | null;
  processed: number | null;
}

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
  /** The count starts again when the cluster is opened. */
  processed: number;
  /** Polled, and not processed yet. */
  queued: number;
  armedCrash: CrashPlan | null;
  lastFailure: Failure | null;
}

/** Each group has one sink, which gains a row whenever one of its members processes a record. */
export interface SinkRow {
  id: number;
  consumer: string;
  topic: string;
  partition: number;
  offset: number;
  key: Payload | null;
  value: Payload | null;
  processedAtMs: number;
  /** The group had processed this record before. */
  repeat: boolean;
}

export interface SinkStatus {
  group: string;
  /** Every row written since it was last cleared. Only the newest `MAX_SINK_ROWS` are kept to be read. */
  rowCount: number;
  repeatCount: number;
}

export const MAX_SINK_ROWS = 100_000;
