import { PLACEHOLDERS } from '../../../shared/actors/placeholders.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';

/** Braces that hold anything but a word, such as those of nested JSON, are plain text. */
const PLACEHOLDER = /\{\{\s*(\w+)\s*(?::([^{}]*))?\}\}/g;
const PHONE_PREFIXES = ['135', '138', '130', '186'];
const MAX_PAD_BYTES = 10_000_000;

/** Gives the text for the record of that number. */
export type Template = (number: number, key: string | null) => string | null;
type Part = (number: number, key: string | null) => string | number | undefined;

interface Source {
  /** What follows the colon, split at each bar. */
  readonly choices: string[];
  /** The same as whole numbers, or none if any is not one. */
  readonly numbers: number[];
  readonly clock: Clock;
  readonly random: Random;
}

/** A name ends in a colon if it takes an argument. Each gives nothing for an argument that it cannot use. */
const GENERATORS = new Map<string, (source: Source) => Part | false | undefined>([
  ['n', () => (number) => number],
  [
    'seq:',
    ({ numbers: [first, times = 1, extra] }) =>
      first !== undefined &&
      times > 0 &&
      extra === undefined &&
      ((number) => first + Math.floor((number - 1) / times)),
  ],
  [
    'cycle:',
    ({ choices }) =>
      (number) =>
        choices[(number - 1) % choices.length],
  ],
  [
    'pick:',
    ({ choices, random }) =>
      () =>
        random.pick(choices),
  ],
  ['weighted:', weighted],
  ['random:', withLimit((limit, random) => random.below(limit))],
  // Zipf's law, nearly: the odds of k are in proportion to log((k + 2) / (k + 1)).
  ['skewed:', withLimit((limit, random) => Math.floor((limit + 1) ** random.fraction()) - 1)],
  [
    'phone',
    ({ random }) =>
      () =>
        `${random.pick(PHONE_PREFIXES)}${String(random.below(1e8)).padStart(8, '0')}`,
  ],
  [
    'uuid',
    ({ random }) =>
      () =>
        random.uuid(),
  ],
  [
    'time',
    ({ clock }) =>
      () =>
        new Date(clock.wallMs()).toISOString(),
  ],
  ['key', () => (_number, key) => key ?? ''],
]);

export function compileTemplate(
  text: string | null,
  field: 'key' | 'value',
  clock: Clock,
  random: Random,
): Template {
  if (text === null) return () => null;
  const parts: (string | Part)[] = [];
  let padding: { at: number; sizeBytes: number } | undefined;
  let copied = 0;
  for (const { 0: whole, 1: name = '', 2: argument, index } of text.matchAll(PLACEHOLDER)) {
    const form = name.toLowerCase() + (argument === undefined ? '' : ':');
    const choices = argument?.split('|').map((choice) => choice.trim()) ?? [];
    const numbers = choices.every((choice) => /^-?\d{1,15}$/.test(choice)) ? choices.map(Number) : [];
    parts.push(text.slice(copied, index));
    copied = index + whole.length;
    if (form === 'key' && field === 'key') throw new UserError(`${whole} can stand only in the value.`);
    if (form === 'pad:') {
      const [sizeBytes = -1] = numbers;
      if (padding || sizeBytes < 0 || sizeBytes > MAX_PAD_BYTES)
        throw new UserError(`${whole} may stand once, with a size of up to ${MAX_PAD_BYTES} bytes.`);
      padding = { at: parts.length, sizeBytes };
    } else parts.push(GENERATORS.get(form)?.({ choices, numbers, clock, random }) || refuse(whole, name));
  }
  parts.push(text.slice(copied));
  if (!padding) return joined(parts);

  const { at, sizeBytes } = padding;
  const [before, after, dots] = [joined(parts.slice(0, at)), joined(parts.slice(at)), '.'.repeat(sizeBytes)];
  return (number, key) => {
    const [head, tail] = [before(number, key), after(number, key)];
    return head + dots.slice(Buffer.byteLength(head) + Buffer.byteLength(tail)) + tail;
  };
}

function joined(parts: readonly (string | Part)[]): (number: number, key: string | null) => string {
  return (number, key) => {
    let text = '';
    for (const part of parts) text += typeof part === 'string' ? part : part(number, key);
    // `{{key}}` many times over could make gigabytes of a short template.
    if (text.length > MAX_PAD_BYTES)
      throw new UserError(`A stream's key or value has at most ${MAX_PAD_BYTES} characters.`);
    return text;
  };
}

function withLimit(draw: (limit: number, random: Random) => number): (source: Source) => Part | false {
  return ({ numbers: [limit = 0, extra], random }) =>
    limit > 0 && extra === undefined && (() => draw(limit, random));
}

function weighted({ choices, random }: Source): Part | false {
  let total = 0;
  const bounds = choices.map((choice) => {
    const [, text = choice, weight = 1] = /^(.*?)\s*=\s*(\d+(?:\.\d+)?)$/s.exec(choice) ?? [];
    return { text, end: (total += Number(weight)) };
  });
  const draw = (): string | undefined => {
    const ticket = random.fraction() * total;
    return bounds.find(({ end }) => ticket < end)?.text;
  };
  return total > 0 && Number.isFinite(total) && draw;
}

function refuse(whole: string, name: string): never {
  const examples = Object.keys(PLACEHOLDERS.en);
  const meant = examples.find((example) => /\w+/.exec(example)?.[0] === name.toLowerCase());
  throw new UserError(
    `${whole} is no placeholder. Use ${meant ? `it as in ${meant}` : `one of ${examples.join(', ')}`}.`,
  );
}
