import { ErrorCode } from '../../protocol/errors.ts';

const MAX_LENGTH = 249;

/** Why Kafka would refuse the name, if it would. */
export function topicNameProblem(name: string): string | undefined {
  const problem = findProblem(name);
  return problem && `Topic name is invalid: ${problem}`;
}

/** The answer about a topic that the metadata lacks. */
export function missingTopicError(name: string): number {
  return findProblem(name) ? ErrorCode.INVALID_TOPIC_EXCEPTION : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
}

function findProblem(name: string): string | undefined {
  if (name === '') return 'the empty string is not allowed';
  if (name === '.' || name === '..') return `'${name}' is not allowed`;
  if (name.length > MAX_LENGTH)
    return `the length of '${name}' is longer than the max allowed length ${MAX_LENGTH}`;
  if (/^[\w.-]+$/.test(name)) return undefined;
  return `'${name}' contains one or more characters other than ASCII alphanumerics, '.', '_' and '-'`;
}
