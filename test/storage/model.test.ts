import { expect, test } from 'vitest';
import { Model } from './model.ts';

const FIRST_SEED = Number(process.env.STORAGE_FIRST_SEED ?? 0);
const SEEDS = Number(process.env.STORAGE_SEEDS ?? 60);

test('no crash, power cut or full disk at any step loses what was flushed, or leaves a wrong answer', async () => {
  const seen = new Set();
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const model = new Model(seed, 'memory');
    await model.run(400).catch((error) => {
      error.message = `With STORAGE_FIRST_SEED=${seed}: ${error.message}`;
      throw error;
    });
    for (const type of model.seen) seen.add(type);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['segment-rolled', 'segments-deleted', 'log-cleaned', 'log-recovered']),
  );
}, 3_600_000);

test.each([1, 2, 3, 4])('the same holds on real files (seed %i)', (seed) =>
  new Model(seed, 'real files').run(300),
);

test.each([34, 126, 235, 559, 1045, 1346, 2437, 4196])('seed %i, which once found a fault, passes', (seed) =>
  new Model(seed, 'memory').run(400),
);
