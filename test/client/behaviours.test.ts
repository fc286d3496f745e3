import { describe, test } from 'vitest';
import { BEHAVIOURS } from './behaviours/index.ts';
import { simulate } from './simulated.ts';

describe.each(Object.entries(BEHAVIOURS))('%s', (_part, behaviours) => {
  test.each(Object.entries(behaviours))('%s', (_rule, behaviour) => {
    const { sim, bench } = simulate();
    sim.run(behaviour(bench));
  });
});
