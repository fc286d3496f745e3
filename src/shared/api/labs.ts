import { z } from 'zod';
import { clusterSpecSchema } from '../cluster/spec.ts';
import type { Grade } from '../labs/grade.ts';
import { MAX_LAB_LENGTH, type LabListing } from '../labs/lab.ts';
import { learnerSchema, type CourseProgress } from '../labs/progress.ts';
import type { Comparison } from '../labs/view.ts';
import { LANGUAGES } from '../words.ts';
import { nothing } from './parameters.ts';

const name = z.string().max(200);
const seed = z
  .int()
  .min(0)
  .max(2 ** 32);
const runId = z.int();

/** The open lab is the scope `LAB_SCOPE`, whose state has it as `lab`, and which takes `run` and `controlClock`. */
export const LAB_PARAMETERS = {
  listLabs: nothing,
  /** The names of the labs whose files hold every word, in any letter case. */
  searchLabs: z.strictObject({ query: z.string().max(200) }),
  /** Tries the lab, and keeps it in the list if it passes. A mistake fails the call, with its line. */
  importLab: z.strictObject({
    fileName: name,
    text: z.string().max(MAX_LAB_LENGTH, `A lab file has at most ${MAX_LAB_LENGTH} characters.`),
  }),
  removeLab: z.strictObject({ name }),

  /** Each takes the place of the open lab, paused before its first step, and gives the scope's id. */
  openLab: z.strictObject({ name, seed: seed.default(1) }),
  openFreePlay: clusterSpecSchema.pick({ racks: true, combined: true, settings: true }).partial(),
  closeLab: nothing,

  /** The clock's `resume` stops before each step. This stops only at the end, or for an unanswered prediction. */
  playLab: nothing,
  /** Goes back or ahead in the run in view, and pauses. The step after the last is the end. A newer call wins. */
  seekLab: z.union([z.strictObject({ atMs: z.number().min(0) }), z.strictObject({ step: z.int().min(0) })]),
  /**
   * Stands before the first step of the run with this set-up and seed. What is left out stays as it is.
   * A challenge takes neither, and waits for the learner's program on a fresh cluster.
   */
  restartLab: z.strictObject({ setup: z.record(z.string(), z.unknown()).optional(), seed: seed.optional() }),
  /** Stands before the first step of an earlier run. */
  viewRun: z.strictObject({ runId }),
  compareRuns: z.strictObject({ left: runId, right: runId }),

  answerQuestion: z.strictObject({ id: z.string(), answer: z.number() }),
  /** Grades the set-up of the run in view, without the learner's commands. */
  gradeFix: nothing,
  showHint: nothing,
  showSolution: nothing,
  /** The text of a lab file that does again what was done in free play, up to the moment in view. */
  recordLab: z.strictObject({ title: z.string().trim().min(1, 'Give the lab a title.').max(300) }),

  getLabProgress: nothing,
  setLearner: z.strictObject({ name: learnerSchema }),
  /** One HTML page. It also carries the progress, so `importLabProgress` takes it on another machine. */
  exportLabProgress: z.strictObject({ language: z.enum(LANGUAGES) }),
  /** Adds to what is here, and takes nothing away. */
  importLabProgress: z.strictObject({
    text: z.string().max(20_000_000, 'That is too large to be a report.'),
  }),
  resetLabProgress: nothing,
};

export interface LabResults {
  /** The course in its order, then the labs that were imported. */
  listLabs: (LabListing & { isImported: boolean })[];
  searchLabs: string[];
  importLab: LabListing;
  removeLab: null;
  openLab: string;
  openFreePlay: string;
  closeLab: null;
  playLab: null;
  seekLab: null;
  restartLab: null;
  viewRun: null;
  compareRuns: Comparison;
  answerQuestion: null;
  gradeFix: Grade;
  showHint: null;
  showSolution: null;
  recordLab: string;
  getLabProgress: CourseProgress;
  setLearner: null;
  exportLabProgress: string;
  importLabProgress: CourseProgress;
  resetLabProgress: null;
}
