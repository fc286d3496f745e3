import type { z } from 'zod';
import { CONNECTION_PARAMETERS, type ConnectionResults } from './api/connections.ts';
import { CONSUMER_PARAMETERS, type ConsumerResults } from './api/consumers.ts';
import { JOB_PARAMETERS, type JobResults } from './api/files.ts';
import { GROUP_PARAMETERS, type GroupResults } from './api/groups.ts';
import { LAB_PARAMETERS, type LabResults } from './api/labs.ts';
import { LEDGER_PARAMETERS, type LedgerResults } from './api/ledger.ts';
import { METADATA_PARAMETERS, type MetadataResults } from './api/metadata.ts';
import { MIRROR_PARAMETERS, type MirrorResults } from './api/mirrors.ts';
import { PRODUCER_PARAMETERS, type ProducerResults } from './api/producers.ts';
import { RECORD_FILE_PARAMETERS, type RecordFileResults } from './api/record-files.ts';
import { RECORD_PARAMETERS, type RecordResults } from './api/records.ts';
import { SNAPSHOT_PARAMETERS, type SnapshotResults } from './api/snapshots.ts';
import { STAGE_PARAMETERS, type StageResults } from './api/stage.ts';
import {
  CLUSTER_PARAMETERS,
  WORKBENCH_PARAMETERS,
  type ClusterResults,
  type WorkbenchResults,
} from './api/workbench.ts';
import { clockControlSchema } from './clock.ts';
import { commandSchema, type CommandResult } from './commands.ts';

/** What an open world answers. */
export const WORLD_PARAMETERS = {
  run: commandSchema,
  /** Answered by whoever drives the world's clock. A step returns once it has been taken. */
  controlClock: clockControlSchema,
  ...STAGE_PARAMETERS,
  ...LEDGER_PARAMETERS,
  ...RECORD_PARAMETERS,
  ...PRODUCER_PARAMETERS,
  ...CONSUMER_PARAMETERS,
  ...GROUP_PARAMETERS,
  ...METADATA_PARAMETERS,
};

/** The parameters of each method. They and the results are plain JSON. */
export const PARAMETERS = {
  ...WORLD_PARAMETERS,
  ...WORKBENCH_PARAMETERS,
  ...CLUSTER_PARAMETERS,
  ...CONNECTION_PARAMETERS,
  ...JOB_PARAMETERS,
  ...SNAPSHOT_PARAMETERS,
  ...RECORD_FILE_PARAMETERS,
  ...LAB_PARAMETERS,
  ...MIRROR_PARAMETERS,
};

export interface Results
  extends
    WorkbenchResults,
    ClusterResults,
    ConnectionResults,
    JobResults,
    SnapshotResults,
    RecordFileResults,
    LabResults,
    MirrorResults,
    StageResults,
    LedgerResults,
    RecordResults,
    ProducerResults,
    GroupResults,
    MetadataResults,
    ConsumerResults {
  run: CommandResult;
  controlClock: null;
}

export type Method = keyof typeof PARAMETERS;
export type WorldMethod = keyof typeof WORLD_PARAMETERS;

/** As a caller writes them, with defaults left out. */
export type Input<M extends Method> = z.input<(typeof PARAMETERS)[M]>;
/** As they are after validation. */
export type Params<M extends Method> = z.output<(typeof PARAMETERS)[M]>;
