import type { Parameter, Target } from '../src/shared/faults/declaration.ts';
import { KIND_BY_TYPE } from '../src/shared/faults/fault.ts';
import { capitalised } from '../src/shared/format.ts';

export const LIBRARY_TYPES = new URL('../src/main/library/api.d.ts', import.meta.url);

/** Their names in the library's types. */
const TARGETS: Record<Target, string> = {
  node: 'OnNode',
  broker: 'OnNode',
  link: 'OnLink',
  requests: 'RequestTrap',
};

function typeOf(parameter: Parameter): string {
  if (parameter.input !== 'choice') return 'number';
  return parameter.schema.options.map((value) => `'${value}'`).join(' | ');
}

/** The library's types, which import nothing, with `Fault` written out from the table of kinds. */
export function withFaultType(libraryTypes: string): string {
  const members = Object.values(KIND_BY_TYPE).map(({ type, on, parameters, meaning }) => {
    const fields = Object.entries(parameters).map(([name, parameter]) => `; ${name}: ${typeOf(parameter)}`);
    return `  /** ${capitalised(meaning)}. */\n  | ({ type: '${type}'${fields.join('')} } & ${TARGETS[on]})`;
  });
  return libraryTypes.replace(/(?<=export type Fault =\n).*?(?=;\n\n)/s, () => members.join('\n'));
}
