import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { VERDICTS } from '../../src/shared/ledger/findings.ts';
import { simulate } from './simulate.ts';

/** Seeds that found a bug, by the rule that it broke. A change of timing moves a seed's run, so each also has a staged test. */
const FOUND_BY = {
  'a position that outlives its log skips the records that took the place of the old ones': [5],
  'a broker that is stopped on a full disk stays eligible to lead': [475, 2157, 2765, 3110, 3770, 4066, 5260],
  'a batch that may yet reach the log is never sent again under a new epoch': [5019, 6807],
};

async function runMain(...args: string[]) {
  const main = `${import.meta.dirname}/main.ts`;
  const { stdout } = await promisify(execFile)(process.execPath, [main, ...args]).catch((failure) => failure);
  return stdout.trim();
}

it('passes 200 seeds, in which every verdict comes up', { timeout: 600_000 }, async () => {
  const lines = (await runMain('--count', '200')).split('\n');
  expect(lines.slice(0, -1)).toEqual([]);
  const { passed, verdicts } = JSON.parse(lines.at(-1));
  const seen = VERDICTS.filter((verdict) => verdict !== 'redelivered');
  const expected = [...seen, 'inferred-duplicated', 'inferred-redelivered'];
  expect([passed, Object.keys(verdicts)]).toEqual([200, expect.arrayContaining(expected)]);
});

it('gives a seed the same trace in another process, and another seed another', async () => {
  const hashes = [1, 2, 3].map((seed) => simulate(seed).traceHash);
  expect(await runMain('--seed', '3')).toBe(hashes[2]);
  expect(new Set(hashes).size).toBe(3);
});

it.each(Object.entries(FOUND_BY))('%s', (_rule, seeds) => {
  for (const seed of seeds) expect(() => simulate(seed), `seed ${seed}`).not.toThrow();
});
