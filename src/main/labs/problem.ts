import { CodeError } from '../../shared/code-error.ts';
import type { Objection } from '../../shared/labs/grade.ts';
import { failureOf } from '../../shared/outcome.ts';
import { UserError } from '../../shared/user-error.ts';

/** Something in a lab file that is mistaken, or that a run did not bear out. */
export interface Problem extends Objection {
  line: number;
  /** Where an actor's code is at fault, counted within that code. */
  codeLine?: number | undefined;
}

/** Ends the reading of a file, or a run. */
export class LabError extends CodeError {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(`Line ${problem.line}: ${problem.message}`, problem.line);
    this.problem = problem;
  }
}

/** `line` is for an error that does not know its own. */
export function problemOf(error: unknown, line: number): Problem {
  return error instanceof LabError ? error.problem : { line, message: failureOf(error).message };
}

/** For a set-up that a learner made, where the lines of the lab's file would only mislead. */
export function withoutFileLine(error: unknown): unknown {
  if (!(error instanceof LabError)) return error;
  const { message, codeLine } = error.problem;
  return codeLine === undefined ? new UserError(message) : new CodeError(message, codeLine);
}
