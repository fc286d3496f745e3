import { describe, expect, test } from 'vitest';
import { failureOf, numbers } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';
import { groupLab, MANUAL } from './group-lab.ts';

describe('work that outlasts max.poll.interval.ms', () => {
  test('hands the records to another member as well, and fails the commit', () => {
    const { sim, bench, subscribed, poll, work } = groupLab();
    const slow = subscribed(MANUAL);
    const offsets = poll(slow);
    const other = bench.member(MANUAL);
    work(offsets, 31_000);
    expect(other.records.map(({ offset }) => offset)).toEqual(numbers(0, 10));
    expect(sim.run(failureOf(slow.commitSync())).code).toBe('COMMIT_FAILED');
  });

  test.each([
    ['smaller polls', { 'max.poll.records': 5 }],
    ['a longer interval', { 'max.poll.interval.ms': 400_000 }],
  ])('is cured by %s', (_, settings) => {
    const { sim, bench, sink, subscribed, poll, work } = groupLab();
    const slow = subscribed({ ...MANUAL, 'client.id': 'c1', ...settings });
    let offsets = poll(slow);
    const other = bench.member({ ...MANUAL, 'client.id': 'c2' });
    for (; offsets.length > 0; offsets = poll(slow)) {
      work(offsets, 31_000);
      sim.run(slow.commitSync());
    }
    expect(sink).toEqual(numbers(0, 10));
    expect(other.records).toEqual([]);
  });
});

function twoMembers(isStatic: boolean) {
  const { sim, bench } = simulate();
  sim.run(bench.topic(2));
  const startMember = (id: string) =>
    bench.member({ 'client.id': id, 'group.instance.id': isStatic ? id : '' });
  const members = ['c1', 'c2'].map(startMember);
  const isSettled = () => members.every((member) => member.held().length === 1);
  sim.until(isSettled);
  return { sim, bench, members, startMember, isSettled };
}

describe('a member that is killed and restarts after 10 s', () => {
  function restartOne(isStatic: boolean) {
    const { sim, bench, members, startMember, isSettled } = twoMembers(isStatic);
    bench.crash(members[0].consumer);
    sim.advance(10_000);
    members[0] = startMember('c1');
    sim.advance(5_000);
    return {
      heldAfter15s: members.map((member) => member.held().length),
      settledAfterMs: 15_000 + sim.until(isSettled),
    };
  }

  test("stops the whole group until its ghost's session ends", () => {
    const { heldAfter15s, settledAfterMs } = restartOne(false);
    expect(heldAfter15s).toEqual([0, 0]);
    expect(settledAfterMs).toBeGreaterThan(42_000);
    expect(settledAfterMs).toBeLessThan(45_500);
  });

  test('resumes at once with static membership', () => {
    expect(restartOne(true).heldAfter15s).toEqual([1, 1]);
  });
});

describe('a rolling restart', () => {
  test.each([
    ['costs a rebalance for each leave and each join', false, 4],
    ['costs none with static membership', true, 0],
  ])('%s', (_, isStatic, rebalances) => {
    const { sim, members, startMember, isSettled } = twoMembers(isStatic);
    const before = members[0].consumer.groupMetadata().generation;
    for (const index of [0, 1]) {
      sim.run(members[index].close());
      sim.advance(10_000);
      members[index] = startMember(`c${index + 1}`);
      sim.until(isSettled);
    }
    expect(members[0].consumer.groupMetadata().generation - before).toBe(rebalances);
  });
});
