import { ZodError } from 'zod';
import { CodeError } from './code-error.ts';
import { PortInUseError } from './port-in-use-error.ts';
import { UserError } from './user-error.ts';

/** An error as data, since neither IPC nor a socket keeps an error's class. */
export interface Failure {
  message: string;
  /** Where the user's own code went wrong. */
  line?: number;
  /** The port that another program has. `findFreePorts` gives others. */
  takenPort?: number;
}

export type Outcome<T> = { ok: true; value: T } | { ok: false; failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof CodeError) return { message: error.message, line: error.line };
  if (error instanceof PortInUseError) return { message: error.message, takenPort: error.port };
  if (error instanceof UserError) return { message: error.message };
  if (error instanceof ZodError) {
    // A field can break several bounds, of which the last is its own.
    const problems = new Map(error.issues.map((issue) => [issue.path.join('.'), wordIssue(issue)]));
    return { message: [...problems.values()].join(' ') };
  }
  return { message: `Brokerlab met an error of its own: ${String(error)}` };
}

/** Our own messages are whole sentences that name their subject; zod's need the field's name. */
function wordIssue(issue: ZodError['issues'][number]): string {
  const { path, message } = issue;
  if (message.endsWith('.') || path.length === 0) return message;
  if (issue.code !== 'too_big' && issue.code !== 'too_small') return `${path.join('.')}: ${message}.`;
  const field = String(path.findLast((part) => typeof part === 'string'));
  const subject = field.replace(/Ms$/, ' (ms)').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const bound = issue.code === 'too_big' ? `most ${issue.maximum}` : `least ${issue.minimum}`;
  return `The ${['string', 'array'].includes(issue.origin) ? 'length' : 'value'} of "${subject}" must be at ${bound}.`;
}
