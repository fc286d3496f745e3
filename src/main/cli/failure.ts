import { writeSync } from 'node:fs';
import { inspect } from 'node:util';
import type { Outcome } from '../../shared/outcome.ts';
import { UserError } from '../../shared/user-error.ts';

const STDERR = 2;

/** Ends the process with a line that names the cause. `BROKERLAB_DEBUG` adds the stack, for bug reports. */
export function fail(error: unknown): never {
  try {
    const cause = error instanceof UserError ? error.message : String(error);
    writeSync(STDERR, `error: ${process.env.BROKERLAB_DEBUG ? inspect(error) : cause}\n`);
  } finally {
    process.exit(1);
  }
}

/** Options that a schema refuses are worded as the API words them. Only that failure pays for loading zod. */
export async function failCommand(error: unknown): Promise<never> {
  if (!(error instanceof Error) || error.name !== 'ZodError') fail(error);
  const { failureOf } = await import('../../shared/outcome.ts');
  fail(new UserError(failureOf(error).message));
}

/** A reader that has had enough, as `head` does, is no failure. */
export function quietlyOnClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') process.exit(0);
  fail(error);
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new UserError(outcome.failure.message);
  return outcome.value;
}
