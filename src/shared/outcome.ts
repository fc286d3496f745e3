import { ZodError } from 'zod';
import { CodeError } from './code-error.ts';
import { UserError } from './user-error.ts';

/** An error as data, since neither IPC nor a socket keeps an error's class. */
export interface Failure {
  message: string;
  /** Where the user's own code went wrong. */
  line?: number;
}

export type Outcome<T> = { ok: true; value: T } | { ok: false; failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof CodeError) return { message: error.message, line: error.line };
  if (error instanceof UserError) return { message: error.message };
  if (error instanceof ZodError) {
    const problems = error.issues.map(({ path, message }) =>
      // Our own messages are whole sentences that name their subject; zod's need the field's name.
      message.endsWith('.') || path.length === 0 ? message : `${path.join('.')}: ${message}.`,
    );
    return { message: problems.join(' ') };
  }
  return { message: `Brokerlab met an error of its own: ${String(error)}` };
}
