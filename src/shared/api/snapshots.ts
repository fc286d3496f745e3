import { z } from 'zod';
import { clusterNameSchema, MAX_NAME_LENGTH } from '../cluster/spec.ts';
import type { Difference } from '../snapshots/diff.ts';
import type { Summary } from '../snapshots/summary.ts';
import { fileSchema as file, jobIdSchema as jobId } from './files.ts';
import { nothing } from './parameters.ts';

const checkpointId = z.uuid();
const checkpointName = z
  .string()
  .trim()
  .min(1, 'A checkpoint needs a name.')
  .max(MAX_NAME_LENGTH, `A checkpoint's name has at most ${MAX_NAME_LENGTH} characters.`);
/** `now` is the world in scope, as it is. */
const side = z.union([z.literal('now'), z.strictObject({ checkpointId }), file]);

export interface SnapshotPreview {
  summary: Summary;
  formatVersion: number;
  /** Once unpacked. */
  sizeBytes: number;
}

export interface Checkpoint {
  checkpointId: string;
  name: string;
  takenAtMs: number;
  sizeBytes: number;
}

export const SNAPSHOT_PARAMETERS = {
  /** Of the cluster or lab in scope. It replaces an earlier snapshot, but any other file only with `force`. */
  exportSnapshot: z.strictObject({ file, force: z.boolean().default(false), jobId }),
  previewSnapshot: z.strictObject({ file }),
  /** Makes a new cluster on free ports, and gives its scope. By default it has the snapshot's name, or one like it. */
  importSnapshot: z.strictObject({ file, name: clusterNameSchema.optional(), jobId }),
  diffSnapshots: z.strictObject({ before: side, after: side }),

  /** Newest first. */
  listCheckpoints: nothing,
  saveCheckpoint: z.strictObject({ name: checkpointName, jobId }),
  /** Puts the cluster back as it was, on the same ports. All that came since is gone, but for other checkpoints. */
  restoreCheckpoint: z.strictObject({ checkpointId, jobId }),
  deleteCheckpoint: z.strictObject({ checkpointId }),
};

export interface SnapshotResults {
  exportSnapshot: { sizeBytes: number };
  previewSnapshot: SnapshotPreview;
  importSnapshot: string;
  diffSnapshots: Difference[];
  listCheckpoints: Checkpoint[];
  saveCheckpoint: Checkpoint;
  restoreCheckpoint: null;
  deleteCheckpoint: null;
}
