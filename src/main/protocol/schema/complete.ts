import { specsOf, type Fields, type FieldType } from './fields.ts';

export type Complete = (draft: never) => void;

/** Fills in the defaults that a draft leaves out, in place and at every depth. */
export function structCompleter(fields: Fields): Complete {
  const steps = specsOf(fields).map(({ name, defaultValue, type }) => ({
    name,
    defaultValue,
    complete: completer(type),
  }));
  return (struct: Record<string, unknown>) => {
    for (const { name, defaultValue, complete } of steps) {
      const value = struct[name];
      if (value === undefined) struct[name] = defaultValue;
      else if (complete && value !== null) complete(value as never);
    }
  };
}

function completer(type: FieldType): Complete | undefined {
  if (type.kind === 'struct') return structCompleter(type.fields);
  const complete = type.kind === 'array' ? completer(type.element) : undefined;
  if (!complete) return undefined;
  return (elements: readonly never[]) => {
    for (const element of elements) complete(element);
  };
}
