import { RE2JS, RE2JSSyntaxException } from 're2js';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';

/** A client's pattern for whole names. It is RE2, as in Kafka, so no pattern can stall the broker. */
export function namePattern(source: string): (name: string) => boolean {
  try {
    const pattern = RE2JS.compile(source);
    return (name) => pattern.matches(name);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const message = `\`${source}\` is not a valid regular expression: ${error.getDescription()}.`;
    throw new KafkaError(ErrorCode.INVALID_REGULAR_EXPRESSION, message);
  }
}
