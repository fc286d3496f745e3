import type { Overrides } from '../../shared/settings/setting.ts';

/** What turns one set of overrides into another. Null takes an override away. */
export function changesBetween(before: Overrides, after: Overrides): Record<string, string | null> {
  const names = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}
