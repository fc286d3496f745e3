import { ErrorCode } from '../../protocol/errors.ts';
import { attempt } from '../requests/handler.ts';

/** Runs a step that may be refused, and returns the error code of that, or NONE. */
export function tryStep(step: () => void): number {
  return attempt(() => void step())?.errorCode ?? ErrorCode.NONE;
}
