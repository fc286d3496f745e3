import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { numbers } from '../client/bench.ts';
import { groupLab, MANUAL, PARTITION } from './group-lab.ts';

describe('auto commit', () => {
  test('in a plain loop repeats the last poll after a crash, and skips nothing', () => {
    const { bench, sink, subscribed, poll, work, restart, committed } = groupLab();
    const consumer = subscribed({ 'max.poll.records': 5 });
    work(poll(consumer), 1_100);
    work(poll(consumer).slice(0, 3), 1_100);
    bench.crash(consumer);
    expect(committed()).toBe(5);
    expect(restart()).toEqual({ skipped: [], twice: [5, 6, 7] });
    // A sink that upserts would hold each record once.
    expect([...new Set(sink)]).toEqual(numbers(0, 10));
  });

  test.each([
    ['skips what waits in a worker queue', {}, 10, numbers(3, 10)],
    ['gives way to commits of finished offsets, which skip nothing', MANUAL, 3, []],
  ])('%s', (_, settings, offset, skipped) => {
    const { sim, bench, subscribed, poll, work, restart, committed } = groupLab();
    const consumer = subscribed(settings);
    for (const finished of poll(consumer).slice(0, 3)) {
      poll(consumer, 2_000);
      work([finished]);
      if (settings === MANUAL) sim.run(consumer.commitSync([{ ...PARTITION, offset: finished + 1 }]));
    }
    bench.crash(consumer);
    expect(committed()).toBe(offset);
    expect(restart()).toEqual({ skipped, twice: [] });
  });

  test.each([
    [
      'skips the rest of a poll when a failure leads to close',
      {},
      'close',
      10,
      { skipped: numbers(3, 10), twice: [] },
    ],
    ['would have repeated the poll after a crash instead', {}, 'crash', 0, { skipped: [], twice: [0, 1, 2] }],
    ['turned off, makes close harmless', MANUAL, 'close', 0, { skipped: [], twice: [0, 1, 2] }],
  ])('%s', (_, settings, end, offset, outcome) => {
    const { sim, bench, subscribed, poll, work, restart, committed } = groupLab();
    const consumer = subscribed(settings);
    work(poll(consumer).slice(0, 3));
    if (end === 'close') sim.run(consumer.close());
    else bench.crash(consumer);
    expect(committed()).toBe(offset);
    expect(restart()).toEqual(outcome);
  });

  test.each([
    ['librdkafka', { skipped: [1], twice: [] }],
    ['java', { skipped: [], twice: [0] }],
  ])("in %s's style, with a crash during slow work, leaves %j", (style, outcome) => {
    const { sim, bench, subscribed, poll, work, restart } = groupLab();
    const consumer = subscribed({ 'lab.auto.commit.style': style, 'max.poll.records': 1 });
    work(poll(consumer));
    expect(poll(consumer)).toEqual([1]);
    sim.advance(6_000);
    bench.crash(consumer);
    expect(restart()).toEqual(outcome);
  });
});

describe('a crash halfway through a poll', () => {
  test.each([
    ['skips the rest if the commit came before the work', true, { skipped: numbers(5, 10), twice: [] }],
    ['repeats the first half if the commit was to come after', false, { skipped: [], twice: numbers(0, 5) }],
  ])('%s', (_, commitsFirst, outcome) => {
    const { sim, bench, subscribed, poll, work, restart } = groupLab();
    const consumer = subscribed(MANUAL);
    const offsets = poll(consumer);
    if (commitsFirst) sim.run(consumer.commitSync());
    work(offsets.slice(0, 5));
    bench.crash(consumer);
    expect(restart()).toEqual(outcome);
  });
});

describe('an asynchronous commit that fails', () => {
  test.each([
    [
      'rewinds the group when its callback retries it after a later one',
      { retries: true },
      5,
      numbers(5, 10),
    ],
    ['does no harm when it is not retried', {}, 10, []],
    ['does no harm when a synchronous commit comes last', { retries: true, syncsAtExit: true }, 10, []],
  ])('%s', (_, { retries, syncsAtExit }, offset, twice) => {
    const { sim, subscribed, poll, work, restart, committed } = groupLab();
    const consumer = subscribed({ ...MANUAL, 'max.poll.records': 5 });
    const errors = [];
    const onCommit = (offsets, error) => {
      errors.push(error?.code);
      if (error && retries) consumer.commitAsync(offsets);
    };
    sim.command({
      type: 'request.fail',
      api: 'OffsetCommit',
      errorCode: ErrorCode.COORDINATOR_LOAD_IN_PROGRESS,
    });
    for (let batch = 0; batch < 2; batch++) {
      work(poll(consumer), 0);
      consumer.commitAsync(undefined, onCommit);
    }
    poll(consumer, 1_000);
    if (syncsAtExit) sim.run(consumer.commitSync());
    sim.run(consumer.close());
    expect(errors).toEqual(['COORDINATOR_LOAD_IN_PROGRESS', undefined]);
    expect(committed()).toBe(offset);
    expect(restart()).toEqual({ skipped: [], twice });
  });
});

describe('auto.offset.reset', () => {
  test.each([
    ['latest', numbers(0, 10)],
    ['earliest', []],
  ])('of %s makes a new group skip %j', (policy, skipped) => {
    const { restart } = groupLab();
    expect(restart({ 'group.id': 'new', 'auto.offset.reset': policy }).skipped).toEqual(skipped);
  });

  test.each([
    ['latest', numbers(2, 10)],
    ['earliest', numbers(2, 5)],
  ])('of %s makes a group that retention overtook skip %j', (policy, skipped) => {
    const { sim, bench, subscribed, poll, work, restart } = groupLab({ dayOld: 5 });
    const consumer = subscribed({ 'max.poll.records': 2 });
    work(poll(consumer));
    sim.run(consumer.close());
    sim.run(bench.admin.alterConfigs({ type: 'topic', name: 't' }, { 'retention.ms': '3600000' }));
    sim.advance(330_000);
    expect(sim.run(bench.admin.listOffsets([PARTITION], 'earliest'))[0].offset).toBe(5);
    expect(restart({ 'auto.offset.reset': policy }).skipped).toEqual(skipped);
  });
});
