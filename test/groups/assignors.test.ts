import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range, uniform } from '../../src/main/cluster/groups/consumer/assignors.ts';
import { topicIdOf } from '../../src/main/cluster/groups/consumer/partitions.ts';

const topicsOf = (sizes: number[]) =>
  sizes.map((size, index) => ({ id: `t${index}`, partitions: Array(size).fill({}) }));
const member = (memberId, topicIds, previous = [], instanceId = null) => ({
  memberId,
  instanceId,
  topicIds: new Set(topicIds),
  previous: new Set(previous),
});

const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 4, maxLength: 4 });
const ALL = ['t0', 't1', 't2', 't3'];
const subscriptions = fc.array(fc.subarray(ALL), { minLength: 1, maxLength: 8 });

test.each([
  ['range', range],
  ['uniform', uniform],
])('%s gives each subscribed partition to exactly one subscriber', (_, assign) => {
  fc.assert(
    fc.property(sizes, subscriptions, subscriptions, (counts, before, after) => {
      const topics = topicsOf(counts);
      const previous = assign(
        before.map((ids, index) => member(`m${index}`, ids)),
        topics,
      );
      const members = after.map((ids, index) => member(`m${index}`, ids, previous.get(`m${index}`)));
      const assignment = assign(members, topics);
      const wanted = topics.filter(({ id }) => after.flat().includes(id));
      const expected = wanted.flatMap(({ id, partitions }) => partitions.map((_, index) => `${id}:${index}`));
      expect([...assignment.values()].flat().sort()).toEqual(expected.sort());
      for (const { memberId, topicIds } of members)
        expect(assignment.get(memberId).every((key) => topicIds.has(topicIdOf(key)))).toBe(true);
    }),
    { seed: 1 },
  );
});

test('uniform leaves no partition that a member with two fewer could take', () => {
  fc.assert(
    fc.property(sizes, subscriptions, (counts, subscribed) => {
      const members = subscribed.map((ids, index) => member(`m${index}`, ids));
      const assignment = uniform(members, topicsOf(counts));
      for (const held of assignment.values())
        for (const { memberId, topicIds } of members)
          if (held.some((key) => topicIds.has(topicIdOf(key))))
            expect(held.length - assignment.get(memberId).length).toBeLessThan(2);
    }),
    { seed: 1 },
  );
});

test('uniform moves only what a newcomer must have', () => {
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 8 }), (counts, count) => {
      const topics = topicsOf(counts);
      const before = uniform(
        Array.from({ length: count }, (_, index) => member(`m${index}`, ALL)),
        topics,
      );
      const members = [...before].map(([memberId, held]) => member(memberId, ALL, held));
      const after = uniform([member('new', ALL), ...members], topics);
      for (const { memberId, previous } of members)
        expect(new Set(after.get(memberId)).isSubsetOf(previous)).toBe(true);
      expect(after.get('new')).toHaveLength(Math.floor(counts.reduce((a, b) => a + b) / (count + 1)));
    }),
    { seed: 1 },
  );
});

test('range keeps topics co-partitioned, with static members first', () => {
  const both = ['t0', 't1'];
  expect(
    Object.fromEntries(range([member('a', both), member('z', both, [], 'static')], topicsOf([3, 3]))),
  ).toEqual({
    z: ['t0:0', 't0:1', 't1:0', 't1:1'],
    a: ['t0:2', 't1:2'],
  });
});
