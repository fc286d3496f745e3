/** What turns one JSON value into another: a new value, or changes within an object or an array. */
export type Delta = { is: unknown } | { within: [key: string, Delta][]; gone?: string[]; length?: number };

type Container = Record<string, unknown>;

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
const own = (container: Container, key: string): unknown =>
  Object.hasOwn(container, key) ? container[key] : undefined;

/** Undefined if nothing changed. As in JSON, an undefined field is absent and an endless number is null. */
export function deltaOf(before: unknown, after: unknown): Delta | undefined {
  if (before === after) return undefined;
  if (before === null && typeof after === 'number' && !Number.isFinite(after)) return undefined;
  if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after))
    return { is: after };

  const within: [string, Delta][] = [];
  for (const key of Object.keys(after)) {
    const delta = after[key] === undefined ? undefined : deltaOf(own(before, key), after[key]);
    if (delta) within.push([key, delta]);
  }
  if (Array.isArray(after)) {
    const length = after.length;
    return within.length > 0 || length !== before['length'] ? { within, length } : undefined;
  }
  const gone = Object.keys(before).filter((key) => own(after, key) === undefined);
  if (gone.length > 0) return { within, gone };
  return within.length > 0 ? { within } : undefined;
}

/** What did not change keeps its identity, so a page renders only the rest. */
export function applyDelta(before: unknown, delta: Delta): unknown {
  if ('is' in delta) return delta.is;
  const changed = delta.within.map(
    ([key, inner]) => [key, applyDelta(own(before as Container, key), inner)] as const,
  );
  if (Array.isArray(before)) return Object.assign(before.slice(0, delta.length), Object.fromEntries(changed));
  const kept = Object.entries(before as Container).filter(([key]) => !delta.gone?.includes(key));
  return Object.fromEntries([...kept, ...changed]);
}
