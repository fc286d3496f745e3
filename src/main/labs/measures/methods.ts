import { UserError } from '../../../shared/user-error.ts';
import type { Fuel } from './fuel.ts';
import { areEqual, asNumber, asText, asTruth, compare, isMap, shown } from './values.ts';

type Items = readonly unknown[];

/** These take a function of an item and its index, and get what it gave for each. Without one, the items. */
export const MAPPING_METHODS: Record<string, (items: Items, results: Items) => unknown> = {
  map: (_, results) => results,
  filter: (items, results) => items.filter((_, index) => asTruth(results[index])),
  find: (items, results) => items.find((_, index) => asTruth(results[index])) ?? null,
  count: (_, results) => results.filter(asTruth).length,
  some: (_, results) => results.some(asTruth),
  every: (_, results) => results.every(asTruth),
  sum: (_, results) => results.map(asNumber).reduce((sum, number) => sum + number, 0),
  min: (_, results) => results.toSorted(compare)[0] ?? null,
  max: (_, results) => results.toSorted(compare).at(-1) ?? null,
  sorted: (items, results) =>
    [...items.keys()].sort((a, b) => compare(results[a], results[b])).map((index) => items[index]),
  unique: (items, results) => {
    const seen = new Set<string>();
    return items.filter((_, index) => seen.size < seen.add(JSON.stringify(results[index])).size);
  },
};

const LIST_METHODS: Record<string, (items: Items, args: Items, fuel: Fuel) => unknown> = {
  where: (items, [fields]) => items.filter((item) => matches(item, fields)),
  includes: (items, [wanted]) => items.some((item) => areEqual(item, wanted)),
  indexOf: (items, [wanted]) => items.findIndex((item) => areEqual(item, wanted)),
  at: (items, [index]) => items.at(asNumber(index)) ?? null,
  slice: (items, args) => items.slice(...args.map(asNumber)),
  flat: (items) => items.flat(),
  join: (items, [separator = ', '], fuel) => {
    fuel.spend(items.length * asText(separator).length);
    return items.map((item) => (typeof item === 'string' ? item : shown(item))).join(asText(separator));
  },
};

const TEXT_METHODS: Record<string, (text: string, args: Items) => unknown> = {
  includes: (text, [part]) => text.includes(asText(part)),
  indexOf: (text, [part]) => text.indexOf(asText(part)),
  startsWith: (text, [part]) => text.startsWith(asText(part)),
  endsWith: (text, [part]) => text.endsWith(asText(part)),
  slice: (text, args) => text.slice(...args.map(asNumber)),
  split: (text, [separator]) => text.split(asText(separator)),
  trim: (text) => text.trim(),
};

export const METHOD_NAMES = Object.keys({ ...MAPPING_METHODS, ...LIST_METHODS, ...TEXT_METHODS });

export function callMethod(target: unknown, name: string, args: Items, fuel: Fuel): unknown {
  const [ofList, ofText] = [LIST_METHODS[name], TEXT_METHODS[name]];
  fuel.weigh([target, args]);
  if (Array.isArray(target) && ofList) return ofList(target, args, fuel);
  if (typeof target === 'string' && ofText) return ofText(target, args);
  throw new UserError(`${shown(target)} has no method ${name}.`);
}

/** Fields that the pattern leaves out do not count, at any depth. */
function matches(value: unknown, pattern: unknown): boolean {
  if (!isMap(pattern)) return areEqual(value, pattern);
  return isMap(value) && Object.entries(pattern).every(([key, part]) => matches(value[key] ?? null, part));
}
