import { ErrorCode } from '../../protocol/errors.ts';
import { attempt } from '../requests/handler.ts';

/** Runs a step that may be refused, and returns the error code of that, or NONE. */
export function tryStep(step: () => void): number {
  return attempt(() => void step())?.errorCode ?? ErrorCode.NONE;
}

export const isTooLarge = (errorCode: number): boolean =>
  errorCode === ErrorCode.MESSAGE_TOO_LARGE || errorCode === ErrorCode.RECORD_LIST_TOO_LARGE;

/** Clients of a coordinator do not expect a log's errors. */
export function asCoordinatorError(errorCode: number): number {
  switch (errorCode) {
    case ErrorCode.NOT_ENOUGH_REPLICAS:
      return ErrorCode.COORDINATOR_NOT_AVAILABLE;
    case ErrorCode.NOT_LEADER_OR_FOLLOWER:
    case ErrorCode.KAFKA_STORAGE_ERROR:
      return ErrorCode.NOT_COORDINATOR;
    default:
      return isTooLarge(errorCode) ? ErrorCode.UNKNOWN_SERVER_ERROR : errorCode;
  }
}
