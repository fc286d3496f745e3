import { expect, test } from 'vitest';
import { holdingsOf, sortedTopics } from '../../src/renderer/cluster/holdings.ts';
import { planTiles } from '../../src/renderer/stage/plan.ts';
import { SimWorld } from '../world/sim-world.ts';

/** Plans for three brokers that have room for five full tiles, or for eight compact ones. */
function plan(partitionCounts: Record<string, number>, replicationFactor = 3) {
  const sim = new SimWorld();
  for (const [topic, partitions] of Object.entries(partitionCounts))
    sim.run({ type: 'topic.create', topic, partitions, replicationFactor });
  const topics = sortedTopics(sim.state.cluster.topics);
  const holdings = new Map([0, 1, 2].map((id) => [id, holdingsOf(topics, id)]));
  const { size, tiles } = planTiles({
    topics,
    holdings,
    choices: new Map(),
    room: { widthPx: 480, heightPx: 80 },
  });
  return { size, rows: Array.from(tiles.values(), (own) => own.map(({ type }) => type[0]).join('')) };
}

test('a partition has the same place on every broker', () => {
  const { size, rows } = plan({ a: 3 }, 1);
  expect([size, rows.toSorted()]).toEqual(['full', ['ggr', 'grg', 'rgg']]);
});

test('tiles shrink before a topic folds', () => {
  expect(plan({ a: 8 })).toEqual({ size: 'compact', rows: Array(3).fill('rrrrrrrr') });
});

test('a topic too large for any tile folds, and leaves the others their full ones', () => {
  expect(plan({ a: 50, b: 3 })).toEqual({ size: 'full', rows: Array(3).fill('frrr') });
});

test('topics beyond the room are counted, and not drawn', () => {
  const many = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`t${index}`, 2]));
  expect(plan(many).rows[0]).toBe('ffffm');
});
