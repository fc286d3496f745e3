import { queryObjects } from 'node:v8';
import { expect, test } from 'vitest';
import { Allowance } from '../../src/main/ledger/journeys/allowance.ts';
import { Footprints } from '../../src/main/ledger/journeys/footprints.ts';
import { range, SimWorld } from '../world/sim-world.ts';

/** After a full collection. Unlike the heap's size, it does not depend on what has been compiled. */
const liveCount = (kind) => queryObjects(kind, { format: 'count' });

test('under load with faults, what the world keeps grows by its findings, and not by its records', () => {
  const empty = liveCount(Object);
  const sim = new SimWorld({ settings: { 'log.retention.check.interval.ms': 5000 } });
  sim.createTopic({ 'segment.bytes': 2 ** 22, 'retention.bytes': 2 ** 24, 'file.delete.delay.ms': 0 });
  sim.saveProducer({ acks: 1 });
  sim.run({ type: 'producer.start', name: 'p', stream: { value: '{{pad:8000}}', recordsPerSecond: 50 } });
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  const soak = (rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
      sim.advance(5000);
      sim.run({ type: 'consumer.crash', name: 'c' });
      sim.run({ type: 'consumer.start', name: 'c' });
      sim.advance(15_000);
    }
  };
  // By then every cache and window is full.
  soak(4);
  const before = liveCount(Object);
  soak(4);
  expect(sim.state.ledger.acknowledged).toBe(8000);
  expect(sim.findings.length).toBeGreaterThan(8);
  const after = liveCount(Object);
  expect(after - empty).toBeLessThan(30_000);
  expect(after - before).toBeLessThan(1000);
});

test('however many partitions are busy, their steps fit one allowance, and each has some', () => {
  const allowance = new Allowance();
  const fill = (ring: Footprints) => range(0, 20).forEach(() => allowance.maybeGrow(ring));
  const rings = range(0, 300).map(() => new Footprints());
  fill(rings[0]);
  expect(rings[0].capacity).toBe(16_384);
  rings.forEach(fill);
  const capacities = rings.map(({ capacity }) => capacity);
  expect(capacities.reduce((sum, capacity) => sum + capacity)).toBeLessThanOrEqual(65_536);
  expect(Math.min(...capacities)).toBe(128);
});
