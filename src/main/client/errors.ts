import type { ClientFailure } from '../../shared/events/client.ts';
import { UserError } from '../../shared/user-error.ts';
import { ErrorCode, errorName, isRetriable } from '../protocol/errors.ts';

/** Failures that the client decides on by itself. Each stands for one of Java's exceptions. */
type LocalCode =
  | 'TIMED_OUT'
  | 'ILLEGAL_STATE'
  | 'ILLEGAL_ARGUMENT'
  | 'RECORD_TOO_LARGE'
  | 'TRANSACTION_ABORTED'
  | 'COMMIT_FAILED'
  | 'NO_OFFSET'
  | 'LOG_TRUNCATION';

export type FailureCode = keyof typeof ErrorCode | LocalCode;

export class ClientError extends UserError {
  override readonly name: string = 'ClientError';
  readonly code: FailureCode;
  /** The same call may succeed later. */
  readonly retriable: boolean;

  constructor(code: FailureCode, message: string, retriable = false) {
    super(message);
    this.code = code;
    this.retriable = retriable;
  }
}

/** `subject` says what was refused, for a broker that gives no message of its own. */
export function brokerError(errorCode: number, subject: string, message?: string | null): ClientError {
  const name = errorName(errorCode) as FailureCode;
  return new ClientError(name, message || `${subject} failed with ${name}.`, isRetriable(errorCode));
}

/** Throws if this part of a response holds an error. */
export function check(outcome: { errorCode: number; errorMessage?: string | null }, subject: string): void {
  if (outcome.errorCode !== ErrorCode.NONE)
    throw brokerError(outcome.errorCode, subject, outcome.errorMessage);
}

/** The one entry of a response to a request that had one. */
export function sole<T>(entries: readonly T[]): T {
  const [entry] = entries;
  if (entry === undefined)
    throw new ClientError('UNKNOWN_SERVER_ERROR', 'The broker left out what was asked for.');
  return entry;
}

export function hasCode(error: unknown, ...codes: FailureCode[]): boolean {
  return error instanceof ClientError && codes.includes(error.code);
}

/** Narrows a caught error. Any other is a bug of ours, which goes on its way. */
export function expected(error: unknown): ClientError {
  if (error instanceof ClientError) return error;
  throw error;
}

/** The application's code may throw anything. */
export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

export function clientFailureOf(error: Error): ClientFailure {
  return { code: error instanceof ClientError ? error.code : 'APPLICATION_ERROR', message: error.message };
}
