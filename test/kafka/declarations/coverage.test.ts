import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SERVED_APIS } from '../../../src/main/cluster/requests/index.ts';

const read = (path: string) => readFileSync(join(import.meta.dirname, path), 'utf8');

test('every request has a case that runs in all its versions', () => {
  const source = globSync('../cases/**/*.test.ts', { cwd: import.meta.dirname })
    .map(read)
    .join('');
  const lists = source.match(/inEveryVersionOf\(\s*\[[^\]]*\]/g).join();
  expect(
    SERVED_APIS.map(({ name }) => name).filter((name) => !new RegExp(`\\b${name}\\b`).test(lists)),
  ).toEqual([]);
});

test('the compatibility page lists every request with its versions', () => {
  const listed = [
    ...read('../../../docs/compatibility.md').matchAll(/\b([A-Z][A-Za-z]+) \((\d+(?:-\d+)?)\)/g),
  ];
  const served = SERVED_APIS.map(({ name, minVersion, maxVersion }) => [
    name,
    [...new Set([minVersion, maxVersion])].join('-'),
  ]);
  expect(Object.fromEntries(listed.map(([, name, range]) => [name, range]))).toEqual(
    Object.fromEntries(served),
  );
});
