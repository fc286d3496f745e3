import { isOpen, setupSchema, type Setup, type SetupDifference } from '../../../shared/labs/setup.ts';
import type { Lab } from '../file/lab.ts';
import { Misfit, parseLeniently, type Path } from '../file/lenient.ts';
import { areEqual, isMap } from '../measures/values.ts';

type Spelling = (path: Path) => string | undefined;

/** A merge patch (RFC 7396): maps are merged, null removes, and anything else replaces. */
export function changed(original: unknown, change: unknown): unknown {
  if (!isMap(change)) return structuredClone(change);
  const base = isMap(original) ? structuredClone(original) : {};
  const patched = Object.entries(change).map(([key, part]) => [key, changed(base[key], part)] as const);
  return Object.fromEntries([...Object.entries(base), ...patched].filter(([key]) => change[key] !== null));
}

export function differences(before: unknown, after: unknown, path: string[] = []): SetupDifference[] {
  if (areEqual(before, after)) return [];
  if (!isMap(before) || !isMap(after)) return [{ path, before: before ?? null, after: after ?? null }];
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...keys].flatMap((key) => differences(before[key], after[key], [...path, key]));
}

export function readSetup(lab: Pick<Lab, 'choices'>, input: unknown, spelling?: Spelling): Setup {
  const setup = parseLeniently(setupSchema, input, spelling);
  for (const name of Object.keys({ ...lab.choices, ...setup.choices })) {
    const options = Object.keys(lab.choices[name]?.options ?? {});
    if (options.length === 0) throw new Misfit(['choices', name], `The lab has no choice named ${name}.`);
    if (!options.includes(setup.choices[name] ?? ''))
      throw new Misfit(['choices', name], `${name} must be one of ${options.join(', ')}.`);
  }
  return setup;
}

/** A set-up that differs from the lab's only where the lab allows it. */
export function readFix(lab: Lab, input: unknown, spelling?: Spelling): Setup {
  const fix = readSetup(lab, input, spelling);
  const closed = differences(lab.setup, fix).find(({ path }) => !isOpen(lab, path));
  if (closed) throw new Misfit(closed.path, `This lab does not let a fix change ${closed.path.join('.')}.`);
  return fix;
}
