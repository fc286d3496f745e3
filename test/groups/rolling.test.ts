import { expect, test } from 'vitest';
import { start } from '../../src/main/runtime/task.ts';
import { numbers, texts, valuesOf } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';
import { COMPACTING, OFFSETS } from './support.ts';

const SEEDS = numbers(0, Number(process.env.GROUP_SEEDS ?? 4));
const PARTITIONS = 7;
const ROUNDS = 20;

test.each(SEEDS)(
  'as members change protocol and coordinators move, each record is read once (seed %i)',
  (seed) => {
    const { sim, bench } = simulate({
      seed,
      settings: { ...COMPACTING, 'offsets.topic.num.partitions': 1, 'offsets.topic.segment.bytes': 4096 },
    });
    const random = sim.random.fork('changes');
    const classic = { 'partition.assignment.strategy': seed % 2 ? 'range' : 'cooperative-sticky' };
    const everyone = [];
    const running = [];
    const join = () => {
      const member = bench.member(random.pick([classic, { 'group.protocol': 'consumer' }]));
      for (const list of [everyone, running]) list.push(member);
    };
    sim.run(bench.topic(PARTITIONS));
    join();

    for (let round = 0; round < ROUNDS; round++) {
      sim.run(bench.write(texts(round * 5, round * 5 + 5), { partition: round % PARTITIONS }));
      if (running.length > random.below(4) + 1)
        start(running.splice(random.below(running.length), 1)[0].close());
      else join();
      sim.advance(random.below(12_000));
      if (round % 4 === 3) {
        const { leader } = sim.partition(OFFSETS);
        sim.act('stop', leader);
        sim.act('start', leader);
        sim.until(() => sim.partition(OFFSETS).isr.length === 3);
      }
    }
    sim.advance(120_000);

    expect(everyone.map(({ error }) => error).filter(Boolean)).toEqual([]);
    expect(running.flatMap(({ held }) => held()).sort()).toEqual(
      numbers(0, PARTITIONS).map((index) => `t-${index}`),
    );
    expect(valuesOf(everyone.flatMap(({ records }) => records)).sort((a, b) => a - b)).toEqual(
      texts(0, ROUNDS * 5),
    );
  },
);
