import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIBRARY_TYPES, withFaultType } from '../../scripts/fault-type.ts';
import { FAULT_KINDS } from '../../src/shared/faults/kinds.ts';

const page = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');

test.for([
  ['cli.md', FAULT_KINDS.map(({ command }) => command)],
  ['writing-labs.md', FAULT_KINDS.map(({ type }) => type)],
] as const)('%s names every fault', ([name, wanted]) => {
  expect(wanted.filter((each) => !page(name).includes(each))).toEqual([]);
});

test("the library's type lists every fault, as `npm run lab-schema` writes it", () => {
  const published = readFileSync(LIBRARY_TYPES, 'utf8');
  expect(published).toBe(withFaultType(published));
  for (const { type } of FAULT_KINDS) expect(published).toContain(`type: '${type}'`);
});
