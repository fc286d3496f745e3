import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Task } from '../../../runtime/task.ts';
import { errorCodeOf } from '../handler.ts';

/** The version of AddPartitionsToTxn, AddOffsetsToTxn and EndTxn that brought PRODUCER_FENCED (KIP-588). */
export const FIRST_VERSION_WITH_FENCED = 2;

/** A client that does not know PRODUCER_FENCED gets the error that it replaced. */
export function* withFencingFor<T>(knowsFenced: boolean, step: () => Task<T>): Task<T> {
  try {
    return yield* step();
  } catch (error) {
    if (knowsFenced || errorCodeOf(error) !== ErrorCode.PRODUCER_FENCED) throw error;
    throw new KafkaError(ErrorCode.INVALID_PRODUCER_EPOCH);
  }
}
