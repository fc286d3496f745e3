import { join } from 'node:path';
import type { LabListing } from '../../../shared/labs/lab.ts';
import {
  MAX_ATTEMPTS,
  progressSchema,
  type LabProgress,
  type CourseProgress,
} from '../../../shared/labs/progress.ts';
import { JsonFile } from '../json-file.ts';
import type { Note } from './notes.ts';

const UNTOUCHED = { answers: {}, attempts: [], hintsSeen: 0, sawSolution: false, completedAtMs: null };

/** What a learner has done, saved as it happens. */
export class ProgressStore {
  readonly #file: JsonFile<CourseProgress>;

  constructor(dataDir: string) {
    this.#file = new JsonFile(join(dataDir, 'lab-progress.json'), progressSchema);
  }

  get value(): CourseProgress {
    return this.#file.value;
  }

  noteFor({ name, title, kind }: LabListing): Note {
    return (change) => {
      const { labs } = this.value;
      const before = { ...UNTOUCHED, ...labs[name], title, kind };
      this.#file.update({ labs: { ...labs, [name]: { ...before, ...change(before) } } });
    };
  }

  setLearner(learner: string): void {
    this.#file.update({ learner });
  }

  add(other: CourseProgress): void {
    const labs = new Map(Object.entries(this.value.labs));
    for (const [name, theirs] of Object.entries(other.labs))
      labs.set(name, merged(labs.get(name) ?? theirs, theirs));
    this.#file.update({ learner: this.value.learner || other.learner, labs: Object.fromEntries(labs) });
  }

  reset(): void {
    this.#file.update({ learner: '', labs: {} });
  }
}

function merged(ours: LabProgress, theirs: LabProgress): LabProgress {
  const attempts = new Map([...theirs.attempts, ...ours.attempts].map((attempt) => [attempt.atMs, attempt]));
  const completions = [ours.completedAtMs, theirs.completedAtMs].filter((atMs) => atMs !== null);
  return {
    ...ours,
    answers: { ...theirs.answers, ...ours.answers },
    attempts: [...attempts.values()].sort((a, b) => a.atMs - b.atMs).slice(-MAX_ATTEMPTS),
    hintsSeen: Math.max(ours.hintsSeen, theirs.hintsSeen),
    sawSolution: ours.sawSolution || theirs.sawSolution,
    completedAtMs: completions.length > 0 ? Math.min(...completions) : null,
  };
}
