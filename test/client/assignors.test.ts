import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allPartitions } from '../../src/main/client/assignors/assignor.ts';
import { assignRange } from '../../src/main/client/assignors/range.ts';
import { assignRoundRobin } from '../../src/main/client/assignors/round-robin.ts';
import { assignCooperativeSticky, assignSticky } from '../../src/main/client/assignors/sticky.ts';
import { comparePartitions, partitionName } from '../../src/shared/topic-partition.ts';
import { numbers } from './bench.ts';

/** Each member is what it owns, as in `a0 b1`, and so is each result. */
function assign(assignor, counts: Record<string, number>, owners: string[], details = []) {
  const members = owners.map((owned, index) => ({
    memberId: `c${index}`,
    instanceId: null,
    topics: Object.keys(counts),
    owned: (owned.match(/\w+/g) ?? []).map(([topic, partition]) => ({ topic, partition: +partition })),
    generation: 1,
    ...details[index],
  }));
  const assignment = assignor(members, new Map(Object.entries(counts)));
  return members.map(({ memberId }) =>
    assignment
      .get(memberId)
      .sort(comparePartitions)
      .map(({ topic, partition }) => topic + partition)
      .join(' '),
  );
}

const SIX = Array(6).fill('');

describe('range', () => {
  test('gives the first members the remainder of every topic', () => {
    expect(assign(assignRange, { a: 3, b: 3 }, ['', ''])).toEqual(['a0 a1 b0 b1', 'a2 b2']);
  });

  test('leaves three of six members idle on six partitions', () => {
    expect(assign(assignRange, { a: 1, b: 2, c: 3 }, SIX)).toEqual(['a0 b0 c0', 'b1 c1', 'c2', '', '', '']);
  });

  test('orders static members by instance id, ahead of the others', () => {
    expect(
      assign(assignRange, { a: 3 }, ['', '', ''], [{}, { instanceId: 'y' }, { instanceId: 'x' }]),
    ).toEqual(['a2', 'a1', 'a0']);
  });
});

describe('round-robin', () => {
  test('deals across all topics', () => {
    expect(assign(assignRoundRobin, { a: 3, b: 3 }, ['', ''])).toEqual(['a0 a2 b1', 'a1 b0 b2']);
    expect(assign(assignRoundRobin, { a: 1, b: 2, c: 3 }, SIX)).toEqual(['a0', 'b0', 'b1', 'c0', 'c1', 'c2']);
  });
});

describe('sticky', () => {
  test('takes from the owners only what the newcomers need', () => {
    const before = assign(assignSticky, { a: 3, b: 4 }, ['', '']);
    expect(before).toEqual(['a0 a2 b1 b3', 'a1 b0 b2']);
    expect(assign(assignSticky, { a: 3, b: 4 }, [...before, '', ''])).toEqual([
      'a0 b1',
      'a1 b0',
      'a2 b3',
      'b2',
    ]);
  });

  test('balances members that read different topics', () => {
    const details = [{ topics: ['a'] }, { topics: ['a', 'b'] }];
    expect(assign(assignSticky, { a: 1, b: 2, c: 3 }, ['', '', ''], details)).toEqual([
      'a0',
      'b0 b1',
      'c0 c1 c2',
    ]);
  });

  test('believes the later generation about who owns a partition', () => {
    expect(assign(assignSticky, { a: 2 }, ['a0', 'a0'], [{}, { generation: 2 }])).toEqual(['a1', 'a0']);
  });

  test('cooperatively, moves a partition in two rounds', () => {
    const first = assign(assignCooperativeSticky, { p: 3 }, ['p0 p1 p2', '']);
    expect(first).toEqual(['p0 p1', '']);
    expect(assign(assignCooperativeSticky, { p: 3 }, first)).toEqual(['p0 p1', 'p2']);
  });
});

test('every assignor gives each partition to one reader of its topic, and a sticky result then stays', () => {
  const TOPICS = ['a', 'b', 'c'];
  const groups = fc.array(fc.subarray(TOPICS, { minLength: 1 }), { minLength: 1, maxLength: 6 });
  const sizes = fc.tuple(...TOPICS.map(() => fc.integer({ min: 1, max: 9 })));
  const property = fc.property(groups, sizes, (subscriptions, counts) => {
    const partitionCounts = new Map(
      TOPICS.map((topic, index) => [topic, counts[index]] as const).filter(([topic]) =>
        subscriptions.flat().includes(topic),
      ),
    );
    const members = numbers(0, subscriptions.length).map((id) => ({
      memberId: `c${id}`,
      instanceId: null,
      topics: subscriptions[id],
      owned: [],
      generation: 1,
    }));
    for (const assignor of [assignRange, assignRoundRobin, assignSticky, assignCooperativeSticky]) {
      const assignment = assignor(members, partitionCounts);
      const owners = members.map((member) => ({ ...member, owned: assignment.get(member.memberId) }));
      expect([...assignment.values()].flat().sort(comparePartitions)).toEqual(allPartitions(partitionCounts));
      for (const { owned, topics } of owners)
        expect(owned.filter(({ topic }) => !topics.includes(topic))).toEqual([]);
      const spell = (result) =>
        [...result].map(([id, partitions]) => [id, partitions.map(partitionName).sort()]).sort();
      expect(spell(assignor(owners, partitionCounts))).toEqual(spell(assignment));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
