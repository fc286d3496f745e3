import { ErrorCode } from '../../protocol/errors.ts';
import { errorCodeOf } from '../requests/handler.ts';

/** Runs a step that may be refused, and returns the error code of that, or NONE. */
export function attempt(step: () => void): number {
  try {
    step();
    return ErrorCode.NONE;
  } catch (error) {
    return errorCodeOf(error);
  }
}
