import { z } from 'zod';
import { copyOptionsShape, type CopyReport } from '../mirror/copy.ts';
import { mirrorOptionsShape, type MirrorStatus } from '../mirror/mirror.ts';
import { jobIdSchema } from './files.ts';
import { nothing } from './parameters.ts';

/** The ids of two scopes. */
const ends = { from: z.string().min(1), to: z.string().min(1) };
const one = z.strictObject({ id: z.uuid() });

export const mirrorSpecSchema = z.strictObject({ ...ends, ...mirrorOptionsShape });
export type MirrorSpec = z.output<typeof mirrorSpecSchema>;

export interface MirrorView {
  id: string;
  spec: MirrorSpec;
  /** `waiting`: it runs as soon as both clusters are open and the target is unlocked. */
  state: 'starting' | 'running' | 'waiting' | 'stopped' | 'crashed';
  /** What it waits for, or waits out. */
  problem: string | null;
  /** When it is not running, as it last was. */
  status: MirrorStatus | null;
}

export const MIRROR_PARAMETERS = {
  listMirrors: nothing,
  /** Starts it too, and returns its id. One that cannot start is not kept. */
  createMirror: mirrorSpecSchema,
  startMirror: one,
  stopMirror: one,
  /** As by kill -9. */
  crashMirror: one,
  /** What it wrote stays on the target. */
  deleteMirror: one,
  /** Opens the scope if it is a connection. */
  listCopyableTopics: z.strictObject({ from: ends.from }),
  /** Writes nothing, so the target may be locked. */
  previewCopy: z.strictObject({ ...ends, ...copyOptionsShape, jobId: jobIdSchema }),
  copyTopics: z.strictObject({ ...ends, ...copyOptionsShape, jobId: jobIdSchema }),
};

export interface MirrorResults {
  listMirrors: MirrorView[];
  createMirror: string;
  startMirror: null;
  stopMirror: null;
  crashMirror: null;
  deleteMirror: null;
  listCopyableTopics: string[];
  previewCopy: CopyReport;
  copyTopics: CopyReport;
}
