import type { MirrorOptions } from '../../shared/mirror/mirror.ts';
import { UserError } from '../../shared/user-error.ts';
import type { MirrorPlan } from '../client/mirror/mirror.ts';
import { namePattern } from '../cluster/coordination/pattern.ts';
import { KafkaError } from '../protocol/errors.ts';

/** A comma inside braces or brackets belongs to its expression. */
const SEPARATOR = /,(?![^{[]*[}\]])/;

export function matcherOf(patterns: string): (name: string) => boolean {
  try {
    const matchers = patterns.split(SEPARATOR).map((pattern) => namePattern(pattern.trim()));
    return (name) => matchers.some((matches) => matches(name));
  } catch (error) {
    throw error instanceof KafkaError ? new UserError(error.message) : error;
  }
}

/** Throws if a filter is no regular expression. */
export function planOf(options: MirrorOptions): MirrorPlan {
  return { ...options, isTopicWanted: matcherOf(options.topics), isGroupWanted: matcherOf(options.groups) };
}
