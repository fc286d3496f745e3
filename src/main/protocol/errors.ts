import { errorName } from '../../shared/error-codes.ts';
import { UserError } from '../../shared/user-error.ts';

export { ErrorCode, errorName, isRetriable } from '../../shared/error-codes.ts';

/** A refusal that has a code in Kafka's protocol. */
export class KafkaError extends UserError {
  override readonly name: string = 'KafkaError';
  readonly code: number;

  constructor(code: number, message = errorName(code)) {
    super(message);
    this.code = code;
  }
}
