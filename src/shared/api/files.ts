import { z } from 'zod';

/** Chosen by the caller. It names a long call, so that others can watch it or cancel it. */
export const jobIdSchema = z.uuid().optional();

/**
 * The command line names a file by its absolute path. A page has no paths: it chooses a transfer's id, and
 * puts to or gets from `files/ID` beside its own address.
 */
export const fileSchema = z.union([
  z.strictObject({ path: z.string().min(1) }),
  z.strictObject({ transferId: z.uuid(), name: z.string().max(1000) }),
]);

export type FileRef = z.output<typeof fileSchema>;

export const TRANSFERS_PATH = 'files/';

export interface Progress {
  done: number;
  /** 0 while it is not known. */
  total: number;
}

export const JOB_PARAMETERS = {
  /** Null before it has begun, and after it has ended. */
  getProgress: z.strictObject({ jobId: z.uuid() }),
  /** The job's own call then fails, once it has tidied up. */
  cancelJob: z.strictObject({ jobId: z.uuid() }),
  /** For an upload that is no longer needed. All go when Brokerlab ends. */
  discardTransfer: z.strictObject({ transferId: z.uuid() }),
};

export interface JobResults {
  getProgress: Progress | null;
  cancelJob: null;
  discardTransfer: null;
}
