import { describe, expect, test } from 'vitest';
import { valuesOf } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';

/** One reader for each partition, of which partition 0's is slow. Returns the values as they are processed. */
function processed({ sim, bench }, partitionCount: number) {
  const order = [];
  for (let partition = partitionCount - 1; partition >= 0; partition--)
    order.push(...valuesOf(sim.run(bench.read([{ topic: 't', partition }]))));
  return order;
}

describe('a key', () => {
  test.each([
    ['moves when partitions are added, so its new record can be processed first', 4, [0, 2], ['v2', 'v1']],
    ['keeps its order while the partition count is fixed', 3, [0, 0], ['v1', 'v2']],
  ])('%s', (_, count, partitions, order) => {
    const lab = simulate();
    const { sim, bench } = lab;
    sim.run(bench.topic(3));
    const producer = bench.producer({ 'metadata.max.age.ms': 1_000 });
    const send = (value) => sim.run(producer.sendAndWait({ topic: 't', key: 'foobar', value })).partition;
    const first = send('v1');
    if (count > 3) sim.run(bench.admin.createPartitions('t', count));
    sim.advance(2_000);
    expect([first, send('v2')]).toEqual(partitions);
    expect(processed(lab, count)).toEqual(order);
  });
});

describe('two events of one order', () => {
  test.each([
    [
      'can be processed backwards when they have no key',
      { 'lab.partitioner': 'round-robin' },
      null,
      ['return', 'ship'],
    ],
    ['keep their order when keyed by it', {}, 'order-1', ['ship', 'return']],
  ])('%s', (_, settings, key, order) => {
    const lab = simulate();
    lab.sim.run(lab.bench.topic(2));
    const producer = lab.bench.producer(settings);
    for (const value of ['ship', 'return']) lab.sim.run(producer.sendAndWait({ topic: 't', key, value }));
    expect(processed(lab, 2)).toEqual(order);
  });
});

test.each([
  ['354afe16-939a-4ea8-8e17-8bb0840b6886', 10, 4, 9],
  ['TT0124', 15, 10, 9],
  ['100:48069', 12, 9, 6],
])('Java and librdkafka send the key %s to different partitions', (key, count, java, librdkafka) => {
  const { sim, bench } = simulate();
  sim.run(bench.topic(count));
  const partitionUnder = (hash) =>
    sim.run(bench.producer({ 'lab.partitioner': hash }).sendAndWait({ topic: 't', key, value: 'v' }))
      .partition;
  expect(['murmur2', 'crc32'].map(partitionUnder)).toEqual([java, librdkafka]);
});
