import { expect, test } from 'vitest';
import { texts, valuesOf } from '../client/bench.ts';
import { commit, pair } from '../mirror/pair.ts';

test.each([
  ['repeats all since the nearest pair, and lacks what was not mirrored', 100, 1],
  ['repeats nothing with offset.lag.max=0, and still lacks what was not mirrored', 0, 60],
])('a group that fails over %s', (_, offsetLagMax, resumesAt) => {
  const { a, b, run, advance, mirror } = pair();
  run(a.bench.topic());
  run(a.bench.write(texts(0, 90)));
  commit(a, 't', 60);
  const running = mirror({ syncGroups: true, offsetLagMax });
  advance(6000);
  running.crash();
  run(a.bench.write(texts(90, 100)));
  a.sim.act('power-off', 0, 1, 2);

  expect(run(b.bench.committed())).toEqual([resumesAt]);
  const member = b.bench.member({}, ['source.t']);
  advance(10_000);
  expect(valuesOf(member.records)).toEqual(texts(resumesAt, 90));
});
