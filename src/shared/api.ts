import { z } from 'zod';
import type { SinkRow } from './actors/consumer.ts';
import { codeSchema, type PartitionerPreview } from './actors/producer.ts';
import { clusterSpecSchema } from './cluster/spec.ts';
import { commandSchema, type CommandResult } from './commands.ts';
import { VERDICTS, type Finding, type FindingRecord } from './ledger/findings.ts';
import type { Outcome } from './outcome.ts';
import { partitionSchema, payloadSchema, topicNameSchema, type RecordPage } from './records.ts';
import type { Overrides } from './settings/setting.ts';
import type { TimelineEntry, WorkbenchState } from './state.ts';

const nothing = z.strictObject({});
const limit = z.int().min(1).max(1000).default(100);
const skip = z.int().min(0).default(0);

/** The parameters of each method. They and the results are plain JSON. */
export const PARAMETERS = {
  getState: nothing,
  createCluster: clusterSpecSchema,
  /** Tries again to open the saved cluster, after a failure such as a taken port. */
  openCluster: nothing,
  /** Deletes its records, actors and findings too. */
  deleteCluster: nothing,

  run: commandSchema,
  browseRecords: z.strictObject({
    topic: topicNameSchema,
    partition: partitionSchema,
    /** `latest` gives the last page. An offset outside the log moves to its nearer end. */
    from: z.union([z.int().min(0), z.enum(['earliest', 'latest'])]).default('earliest'),
    limit,
  }),
  /** Code that does not load fails the call. A failure for one key is reported beside that key. */
  previewPartitioner: z.strictObject({
    /** Null previews Kafka's own partitioner. */
    code: codeSchema.nullable(),
    /** The producer's, which choose among the built-in partitioners. */
    settings: z.record(z.string(), z.string()).default({}),
    topic: topicNameSchema,
    /** Stands in for the topic's own count, so that the topic need not exist. */
    partitionCount: z.int().min(1).max(10_000).optional(),
    keys: z.array(payloadSchema).max(1000),
    value: payloadSchema.default(''),
  }),
  /** What each topic setting is on this cluster, where that is not Kafka's default. */
  describeTopicDefaults: nothing,
  /** The requests that a fault can catch, and the errors that it can answer with. */
  listTrapChoices: nothing,
  /** Oldest first. */
  listFindings: z.strictObject({ verdict: z.enum(VERDICTS).optional() }),
  listFindingRecords: z.strictObject({ findingId: z.int(), skip, limit }),
  /** Newest first. */
  listSinkRows: z.strictObject({ group: z.string(), skip, limit }),
  /** The newest entries that came after `afterId`, oldest first. */
  listEvents: z.strictObject({ afterId: z.int().min(0).default(0), limit }),
};

export interface Results {
  getState: WorkbenchState;
  createCluster: null;
  openCluster: null;
  deleteCluster: null;

  run: CommandResult;
  browseRecords: RecordPage;
  previewPartitioner: PartitionerPreview;
  describeTopicDefaults: Overrides;
  listTrapChoices: { apis: string[]; errors: { code: number; name: string; retriable: boolean }[] };
  listFindings: Finding[];
  listFindingRecords: FindingRecord[];
  listSinkRows: SinkRow[];
  listEvents: TimelineEntry[];
}

export type Method = keyof typeof PARAMETERS;
/** The methods that an open world answers. The workbench answers the rest. */
export type WorldMethod = Exclude<Method, 'getState' | `${string}Cluster`>;

/** As a caller writes them, with defaults left out. */
export type Input<M extends Method> = z.input<(typeof PARAMETERS)[M]>;
/** As they are after validation. */
export type Params<M extends Method> = z.output<(typeof PARAMETERS)[M]>;

/** The workbench as the page and the command line see it, whichever host carries it. */
export interface WorkbenchApi {
  call<M extends Method>(method: M, input: Input<M>): Promise<Outcome<Results[M]>>;
  /** Returns a function that ends the subscription. */
  onState(listener: (state: WorkbenchState) => void): () => void;
}
