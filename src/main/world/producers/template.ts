import { PLACEHOLDERS } from '../../../shared/actors/producer.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';

/** Braces that hold anything but a word, such as those of nested JSON, are plain text. */
const PLACEHOLDER = /\{\{\s*(\w+)\s*(?::([^{}]*))?\}\}/g;
const PHONE_PREFIXES = ['135', '138', '130', '186'];

/** Gives the text for the record of that number. */
export type Template = (number: number) => string | null;

export function compileTemplate(text: string | null, clock: Clock, random: Random): Template {
  if (text === null) return () => null;
  const parts: (string | ((number: number) => unknown))[] = [];
  let copied = 0;
  for (const match of text.matchAll(PLACEHOLDER)) {
    parts.push(text.slice(copied, match.index), generatorFor(match, clock, random));
    copied = match.index + match[0].length;
  }
  parts.push(text.slice(copied));
  return (number) =>
    parts.reduce<string>((all, part) => all + String(typeof part === 'string' ? part : part(number)), '');
}

function generatorFor(
  [whole, name = '', argument]: RegExpExecArray,
  clock: Clock,
  random: Random,
): (number: number) => unknown {
  const [limit, choices] = [Number(argument), argument?.split('|').map((choice) => choice.trim())];
  const form = name.toLowerCase() + (argument === undefined ? '' : ':');
  if (form === 'n') return (number) => number;
  if (form === 'phone')
    return () => `${random.pick(PHONE_PREFIXES)}${String(random.below(1e8)).padStart(8, '0')}`;
  if (form === 'random:' && Number.isSafeInteger(limit) && limit > 0) return () => random.below(limit);
  if (form === 'pick:' && choices) return () => random.pick(choices);
  if (form === 'uuid') return () => random.uuid();
  if (form === 'time') return () => new Date(clock.wallMs()).toISOString();
  throw new UserError(`${whole} is no placeholder. Use one of ${Object.keys(PLACEHOLDERS).join(', ')}.`);
}
