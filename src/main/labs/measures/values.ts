import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../shared/user-error.ts';

const SHOWN_LENGTH = 200;

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const areEqual = (a: unknown, b: unknown): boolean => a === b || isDeepStrictEqual(a, b);

/** A value inside a message. */
export function shown(value: unknown): string {
  let partsLeft = SHOWN_LENGTH;
  const text = JSON.stringify(value ?? null, (_, part: unknown) => (partsLeft-- > 0 ? part : undefined));
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
}

export function asNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  throw new UserError(`It needs a number, and has ${shown(value)}.`);
}

export function asText(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new UserError(`It needs text, and has ${shown(value)}.`);
}

/** Nothing else counts as true or false, so a check cannot pass by naming a number or a list. */
export function asTruth(value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw new UserError(`It needs true or false, and has ${shown(value)}.`);
}

/** Text goes by its code units, which is the same in every locale. */
export function compare(a: unknown, b: unknown): number {
  if (typeof a !== 'string') return asNumber(a) - asNumber(b);
  return a < asText(b) ? -1 : Number(a !== b);
}

/** A list has the fields of its items. A missing field is a mistake, unless it was asked for with `?.`. */
export function fieldOf(value: unknown, key: unknown, isOptional: boolean): unknown {
  if (Array.isArray(value) || typeof value === 'string') {
    if (key === 'length') return value.length;
    if (typeof key === 'number' && Math.floor(key) in Object(value)) return value[Math.floor(key)];
    if (Array.isArray(value) && typeof key === 'string')
      return value.map((item) => fieldOf(item, key, isOptional));
  } else if (isMap(value) && typeof key !== 'object' && Object.hasOwn(value, String(key)))
    return value[String(key)] ?? null;
  if (isOptional) return null;
  const holder = isMap(value) ? `among ${Object.keys(value).join(', ')}` : `in ${shown(value)}`;
  throw new UserError(`There is no ${typeof key === 'number' ? 'item' : 'field'} ${shown(key)} ${holder}.`);
}
