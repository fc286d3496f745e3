import { z } from 'zod';
import { failureOf } from '../../../shared/outcome.ts';
import { UserError } from '../../../shared/user-error.ts';
import { isMap } from '../measures/values.ts';

export type Path = readonly PropertyKey[];
export type Issue = z.core.$ZodIssue;

/** A part of a lab that does not fit its schema. */
export class Misfit extends UserError {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of names to values',
  record: 'a map of names to values',
};

/**
 * Parses what YAML has typed otherwise than the schema: `acks: 1` where text is wanted, or `count: '5'`. Those are
 * mended in place. `spelling` gives a value as it was typed, so that 0135 keeps its zero.
 */
export function parseLeniently<T>(
  schema: z.ZodType<T>,
  input: unknown,
  spelling?: (path: Path) => string | undefined,
): T {
  const mended = new Set<string>();
  for (;;) {
    const result = schema.safeParse(input);
    if (result.success) return result.data;
    const issues = leavesOf(result.error.issues);
    const countBefore = mended.size;
    for (const issue of issues) {
      const { path } = issue;
      const value = retyped(valueAt(input, path), issue, () => spelling?.(path));
      if (value === undefined || path.length === 0 || mended.has(JSON.stringify(path))) continue;
      mended.add(JSON.stringify(path));
      Reflect.set(valueAt(input, path.slice(0, -1)) as object, path.at(-1) ?? '', value);
    }
    // A misspelt key is also a missing one, and is the better thing to be told.
    const first = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    if (mended.size === countBefore && first) throw misfitOf(first, valueAt(input, first.path));
  }
}

function retyped(value: unknown, issue: Issue, spelling: () => string | undefined): unknown {
  const wanted =
    issue.code === 'invalid_type' ? issue.expected : issue.code === 'invalid_value' && typeof issue.values[0];
  if (typeof value === 'number' || typeof value === 'boolean')
    return wanted === 'string' ? (spelling() ?? String(value)) : undefined;
  if (typeof value !== 'string') return undefined;
  if (wanted === 'boolean') return /^(true|false)$/i.test(value) ? /^t/i.test(value) : undefined;
  return wanted === 'number' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) => (isMap(value) || Array.isArray(value) ? Reflect.get(value, key) : undefined),
    root,
  );
}

/** Of a union's alternatives, follows the one that has the right kind of value, or else the first. */
export function leavesOf(issues: readonly Issue[], base: Path = []): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path];
    if (issue.code === 'invalid_key') return leavesOf(issue.issues, path);
    if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [{ ...issue, path }];
    const isWrongKind = ({ code, path }: Issue): boolean => code === 'invalid_type' && path.length === 0;
    const fitting = issue.errors.filter((branch) => !branch.some(isWrongKind));
    const [nearest = issue.errors[0] ?? []] = fitting.toSorted((a, b) => a.length - b.length);
    return leavesOf(nearest, path);
  });
}

function misfitOf(issue: Issue, value: unknown): Misfit {
  const name = String(issue.path.findLast((part) => typeof part === 'string') ?? 'The file');
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const hint =
      value && valueAt(value, [key]) === null ? ' Inside { }, text with a comma needs quotes.' : '';
    return new Misfit([...path, key], `${name} has no field "${key}".${hint}`);
  }
  if (value === undefined && issue.code !== 'custom') return new Misfit(path, `${name} is missing.`);
  if (issue.message.endsWith('.')) return new Misfit(path, issue.message);
  if (issue.code === 'invalid_type') {
    const subject = typeof path.at(-1) === 'number' ? `Each item of ${name}` : name;
    const hint = issue.expected === 'string' && value !== null ? ' Put it in quotes.' : '';
    return new Misfit(path, `${subject} must be ${KINDS[issue.expected] ?? issue.expected}.${hint}`);
  }
  if (issue.code === 'invalid_value')
    return new Misfit(path, `${name} must be one of ${issue.values.join(', ')}.`);
  return new Misfit(path, failureOf(new z.ZodError([issue])).message);
}

/** For a schema's transform: what `read` refuses becomes an issue at that place. */
export function reading<In, Out>(read: (input: In) => Out): (input: In, context: z.RefinementCtx) => Out {
  return (input, context) => {
    try {
      return read(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.addIssue({
        code: 'custom',
        message: error.message,
        path: error instanceof Misfit ? [...error.path] : [],
      });
      return z.NEVER;
    }
  };
}
