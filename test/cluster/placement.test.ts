import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeReplicas } from '../../src/main/cluster/controller/placement.ts';
import { Random } from '../../src/main/runtime/random.ts';

const inRacks = (...racks) => racks.map((rack, id) => ({ id, rack, fenced: false }));
const counts = (ids) => Object.values(Object.groupBy(ids, String)).map((group) => group.length);

it('spans as many racks as it can, on distinct brokers, under an unfenced leader', () => {
  const broker = fc.record({ rack: fc.constantFrom('a', 'b', 'c', 'd'), fenced: fc.boolean() });
  fc.assert(
    fc.property(
      fc.array(broker, { minLength: 1 }),
      fc.nat(),
      fc.integer({ min: 1, max: 20 }),
      (drawn, seed, partitions) => {
        const brokers = drawn.map((each, id) => ({ ...each, id, fenced: id > 0 && each.fenced }));
        const replicationFactor = 1 + (seed % brokers.length);
        const rackCount = new Set(brokers.map(({ rack }) => rack)).size;
        for (const replicas of placeReplicas(brokers, partitions, replicationFactor, new Random(seed))) {
          expect(new Set(replicas).size).toBe(replicationFactor);
          expect(new Set(replicas.map((id) => brokers[id].rack)).size).toBe(
            Math.min(replicationFactor, rackCount),
          );
          expect(brokers[replicas[0]].fenced).toBe(false);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

it('deals leaders and replicas evenly over racks of one size', () => {
  for (let seed = 0; seed < 20; seed++) {
    const placed = placeReplicas(inRacks('0', '0', '2', '2'), 12, 2, new Random(seed));
    expect(counts(placed.map(([leader]) => leader))).toEqual([3, 3, 3, 3]);
    expect(counts(placed.flat())).toEqual([6, 6, 6, 6]);
  }
});

it('gives the lone broker of a small rack a replica of every partition', () => {
  const placed = placeReplicas(inRacks('big', 'big', 'big', 'small'), 9, 2, new Random(1));
  expect(placed.filter((replicas) => replicas.includes(3))).toHaveLength(9);
});
