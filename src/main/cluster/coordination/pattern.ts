import { RE2JS, RE2JSSyntaxException } from 're2js';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';

/** Counted repeats make a short pattern a long program, and each step costs time for every name. */
const MAX_PROGRAM_SIZE = 20_000;

/** A client's pattern for whole names. It is RE2, as in Kafka, so matching never backtracks. */
export function namePattern(source: string): (name: string) => boolean {
  try {
    const pattern = RE2JS.compile(source);
    if (pattern.programSize() > MAX_PROGRAM_SIZE) throw new RE2JSSyntaxException('expression too large');
    return (name) => pattern.matches(name);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    const message = `\`${source}\` is not a valid regular expression: ${error.getDescription()}.`;
    throw new KafkaError(ErrorCode.INVALID_REGULAR_EXPRESSION, message);
  }
}
