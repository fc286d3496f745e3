import type { SetupDifference } from '../../../shared/labs/setup.ts';
import { t } from './words.ts';

type Tree = Record<string, unknown>;

export type Part = 'producers' | 'consumers' | 'topics' | 'cluster';

/** Null takes the value away, so that its default holds. */
export function withValue(tree: Tree, [key = '', ...rest]: readonly string[], value: unknown): Tree {
  if (rest.length > 0) return { ...tree, [key]: withValue((tree[key] ?? {}) as Tree, rest, value) };
  const { [key]: _old, ...others } = tree;
  return value === null ? others : { ...tree, [key]: value };
}

const CODE_FIELDS = ['partitioner', 'keySerializer', 'valueSerializer', 'interceptors', 'transform'];

export const isCode = ({ path }: SetupDifference): boolean => CODE_FIELDS.includes(path.at(-1) ?? '');

/** As in "checkout acks". */
export const wordPath = ({ path: [part, ...rest] }: SetupDifference): string =>
  (part === 'cluster' ? [t.parts.cluster, ...rest] : rest).filter((key) => key !== 'settings').join(' ');

export function wordValue(difference: SetupDifference, side: 'before' | 'after'): string {
  const value = difference[side];
  if (value === null) return t.unset;
  if (isCode(difference)) return side === 'before' ? t.code : t.newCode;
  return typeof value === 'string' ? value : JSON.stringify(value);
}
