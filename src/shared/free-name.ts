import { MAX_NAME_LENGTH } from './cluster/spec.ts';

/** The first of `stem`, `stem-2`, `stem-3`… that is free. A long stem makes room for the number. */
export function freeName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) {
    const suffix = `-${number}`;
    name = stem.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/\p{Surrogate}$/u, '') + suffix;
  }
  return name;
}
