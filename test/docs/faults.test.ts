import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultSchema } from '../../src/shared/faults/fault.ts';

const TYPES = faultSchema.options.map(({ shape }) => shape.type.value);

test.for([
  ['the command line', 'src/main/cli/commands/*.ts'],
  ['the page', 'src/renderer/{cluster,faults}/*'],
  ["the library's types", 'src/main/library/api.d.ts'],
  ["the lab writer's manual", 'docs/writing-labs.md'],
])('every fault is offered by %s', ([, pattern]) => {
  const text = globSync(join(import.meta.dirname, '../..', pattern))
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
  expect(TYPES.filter((type) => !text.includes(type))).toEqual([]);
});
