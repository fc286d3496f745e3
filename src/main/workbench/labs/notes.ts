import { MAX_ATTEMPTS, type LabProgress } from '../../../shared/labs/progress.ts';
import type { SetupDifference } from '../../../shared/labs/setup.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Lab } from '../../labs/file/lab.ts';

/** Changes what is saved of a learner's progress in one lab. */
export type Note = (change: (progress: LabProgress) => Partial<LabProgress>) => void;

export function noteAttempt(note: Note, passed: boolean, changes: SetupDifference[]): void {
  const atMs = Date.now();
  note(({ attempts, completedAtMs }) => ({
    attempts: [...attempts, { atMs, passed, changes }].slice(-MAX_ATTEMPTS),
    completedAtMs: completedAtMs ?? (passed ? atMs : null),
  }));
}

/** The help that a learner has asked for since the lab was opened. */
export class Help {
  hintsSeen = 0;
  hasSeenSolution = false;
  readonly #lab: Lab;
  readonly #note: Note;

  constructor(lab: Lab, note: Note) {
    this.#lab = lab;
    this.#note = note;
  }

  showHint(): void {
    const seen = (this.hintsSeen = Math.min(this.hintsSeen + 1, this.#lab.hints.length));
    this.#note(({ hintsSeen }) => ({ hintsSeen: Math.max(hintsSeen, seen) }));
  }

  showSolution(): void {
    if (!this.#lab.solution)
      throw new UserError('This lab has no solution, as nothing in it is to be fixed.');
    this.hasSeenSolution = true;
    this.#note(({ sawSolution, completedAtMs }) => ({ sawSolution: sawSolution || completedAtMs === null }));
  }
}
