import { z } from 'zod';
import { LAB_KINDS } from './lab.ts';

export const MAX_ATTEMPTS = 30;
const PROGRESS_FORMAT = 1;

const bilingual = z.object({ en: z.string(), zh: z.string() });
const wallMs = z.int().min(0).max(8e15);

/** It carries its own wording, so that a report needs none of the labs' files. */
const labProgressSchema = z.object({
  title: bilingual,
  kind: z.enum(LAB_KINDS),
  /** The first answer to each prediction and question, by its id. */
  answers: z
    .record(z.string(), z.object({ ask: bilingual, given: bilingual, isRight: z.boolean() }))
    .default({}),
  /** The newest fixes that were graded, oldest first. */
  attempts: z
    .array(
      z.object({
        atMs: wallMs,
        passed: z.boolean(),
        changes: z.array(z.object({ path: z.array(z.string()), before: z.unknown(), after: z.unknown() })),
      }),
    )
    .default([]),
  hintsSeen: z.int().min(0).default(0),
  sawSolution: z.boolean().default(false),
  /** When a tour was first watched to its end, or a fix first passed. */
  completedAtMs: wallMs.nullable().default(null),
});

export const learnerSchema = z.string().trim().max(100);

export const progressSchema = z.object({
  format: z
    .literal(PROGRESS_FORMAT, 'This progress was saved by a newer Brokerlab.')
    .default(PROGRESS_FORMAT),
  /** The name on the report. */
  learner: learnerSchema.default(''),
  /** By the lab's name. Only those that were opened. */
  labs: z.record(z.string(), labProgressSchema).default({}),
});

export type CourseProgress = z.output<typeof progressSchema>;
export type LabProgress = z.output<typeof labProgressSchema>;
