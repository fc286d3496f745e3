import { UserError } from './user-error.ts';

/** A fault in code that the user wrote. Lines count from 1. */
export class CodeError extends UserError {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}
