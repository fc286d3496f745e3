import { describe, expect, test } from 'vitest';
import { Admin } from '../../src/main/client/admin/admin.ts';
import { Outside } from './outside.ts';

const IMPATIENT = { 'max.poll.interval.ms': 10_000 };
const LATEST = { 'auto.offset.reset': 'latest' };

function setUp(topicSettings?, options?) {
  const sim = new Outside(topicSettings, options);
  sim.write(10);
  return sim;
}

/** A member that fetches all ten records, and commits the first four. */
function readFour(sim: Outside, settings = {}) {
  const reader = sim.reader(settings);
  reader.read(4);
  reader.commit();
  return reader;
}

describe('redelivered', () => {
  test.each(['classic', 'consumer'])(
    'after a member of a %s group is killed before its commit',
    (protocol) => {
      const sim = setUp({}, { saved: true });
      readFour(sim, { 'group.protocol': protocol }).kill();
      sim.advance(60_000);
      expect(sim.summary).toEqual([]);
      sim.reopen();
      expect(sim.reader({ 'group.protocol': protocol }).read(1)).toEqual([4]);
      sim.reopen();
      expect(sim.summary).toEqual([['redelivered', [4, 10]]]);
      expect(sim.findings).toMatchObject([{ inferred: true, subject: { type: 'group', name: 'g' } }]);
    },
  );

  test.each(['classic', 'consumer'])(
    'when a member of a %s group polls too late, and comes back',
    (protocol) => {
      const sim = setUp();
      const reader = readFour(sim, { ...IMPATIENT, 'group.protocol': protocol });
      reader.read(2);
      sim.advance(20_000);
      expect(sim.summary).toEqual([]);
      expect(reader.read(1)).toEqual([4]);
      expect(sim.summary).toEqual([['redelivered', [4, 10]]]);
      expect(sim.findings).toMatchObject([{ inferred: true, cure: 'poll-in-time' }]);
    },
  );

  test('when another member took them, once the slow one is back', () => {
    const sim = setUp();
    const slow = readFour(sim, { ...IMPATIENT, 'client.id': 'a' });
    slow.read(2);
    sim.advance(20_000);
    const other = sim.reader({ 'client.id': 'b' });
    other.read(6);
    other.commit();
    expect(sim.summary).toEqual([]);
    other.pollInBackground();
    slow.pollInBackground();
    sim.advance(20_000);
    expect(sim.summary).toEqual([['redelivered', [4, 10]]]);
  });

  test('once, when two members in turn die without ever committing', () => {
    const sim = setUp();
    for (let life = 0; life < 3; life++) {
      const reader = sim.reader();
      reader.read(1);
      reader.kill();
    }
    expect(sim.summary).toEqual([['redelivered', [0, 10]]]);
  });

  test('only what the member had fetched, although others with its client id read on', () => {
    const sim = setUp();
    const others = [sim.reader({ 'group.id': 'other' }), sim.reader({ 'group.id': 'none' }, null)];
    const reader = readFour(sim);
    for (const other of others) other.read(10);
    reader.kill();
    sim.write(5);
    for (const other of others) other.read(5);
    sim.reader().read(11);
    expect(sim.summary).toEqual([['redelivered', [4, 10]]]);
  });

  test('also what the member fetched from a second leader', () => {
    const sim = setUp();
    const reader = readFour(sim);
    sim.act('stop', 0);
    sim.write(5);
    reader.read(11);
    reader.kill();
    sim.reader().read(11);
    expect(sim.verdicts).toEqual({ redelivered: 11 });
  });

  test('no marker and no aborted record', () => {
    const sim = new Outside();
    const producer = sim.writer({ 'transactional.id': 'x', 'enable.idempotence': true });
    sim.clock.run(producer.initTransactions());
    for (const ending of ['commitTransaction', 'abortTransaction', 'commitTransaction']) {
      producer.beginTransaction();
      sim.clock.run(producer.sendAndWait({ topic: 't', value: 'm' }));
      sim.clock.run(producer[ending]());
    }
    sim.advance(1000);
    const reader = sim.reader({ 'isolation.level': 'read_committed' });
    reader.read(2);
    reader.kill();
    sim.reader({ 'isolation.level': 'read_committed' }).read(2);
    expect(sim.summary).toEqual([['redelivered', [0, 1], [4, 5]]]);
  });

  test('after the offset is moved back, only what the group had read', () => {
    const sim = setUp();
    sim.moveGroup(2);
    readFour(sim).close();
    sim.moveGroup(0);
    sim.reader().read(10);
    expect(sim.summary).toEqual([['redelivered', [2, 6]]]);
  });
});

describe('skipped', () => {
  test('when the offset is moved forward, until it is moved back', () => {
    const sim = setUp({}, { saved: true });
    readFour(sim).close();
    sim.reopen();
    sim.moveGroup(9);
    expect(sim.findings).toMatchObject([{ verdict: 'skipped', count: 5, inferred: true }]);
    sim.moveGroup(6);
    sim.reader().read(4);
    expect(sim.summary).toEqual([['skipped', [4, 6]]]);
  });

  test('although a fetch of the member that left was still waiting when they were written', () => {
    const sim = setUp();
    const reader = sim.reader({ 'fetch.max.wait.ms': 20_000 });
    reader.read(10);
    reader.commit();
    reader.idle();
    reader.close();
    sim.write(5);
    sim.moveGroup(13);
    expect(sim.summary).toEqual([['skipped', [10, 13]]]);
  });

  test('when the start of the log overtakes the group, and with latest the rest too', () => {
    const sim = setUp();
    readFour(sim).close();
    sim.clock.run(new Admin(...sim.outsider()).deleteRecords([{ topic: 't', partition: 0, offset: 7 }]));
    const reader = sim.reader(LATEST);
    reader.idle();
    sim.write(1);
    expect(reader.read(1)).toEqual([10]);
    expect(sim.summary).toEqual([
      ['skipped', [4, 7]],
      ['skipped', [7, 10]],
    ]);
  });

  test('as a fact, when the group that was moved is a built-in one', () => {
    const sim = setUp();
    sim.saveConsumer();
    const consume = () => {
      sim.run({ type: 'consumer.start', name: 'c' });
      sim.advance(10_000);
      sim.run({ type: 'consumer.stop', name: 'c' });
    };
    consume();
    sim.write(5);
    sim.moveGroup(13);
    consume();
    expect(sim.findings).toMatchObject([{ verdict: 'skipped', count: 3, inferred: false }]);
  });
});

const HEALTHY: Record<string, (sim: Outside) => void> = {
  'closes with records prefetched, and starts again'(sim) {
    readFour(sim).close();
    sim.reader().read(6);
  },
  'idles for long, closes with records prefetched, and starts again'(sim) {
    const reader = readFour(sim, IMPATIENT);
    reader.consumer.pause([{ topic: 't', partition: 0 }]);
    for (let turn = 0; turn < 4; turn++) reader.idle();
    reader.close();
    sim.reader().read(6);
  },
  'is static, closes with records prefetched, and starts again late'(sim) {
    readFour(sim, { 'group.instance.id': 'i' }).close();
    sim.advance(60_000);
    sim.reader({ 'group.instance.id': 'i' }).read(6);
  },
  'is killed with everything committed'(sim) {
    const reader = sim.reader();
    reader.read(10);
    reader.commit();
    reader.kill();
    sim.write(1);
    sim.reader().read(1);
  },
  'rebalances with records prefetched, as a member with its client id comes and dies'(sim) {
    const reader = readFour(sim);
    sim.run({ type: 'topic.create', topic: 'u' });
    const other = sim.reader({}, 'u');
    other.pollInBackground();
    sim.advance(5000);
    expect(reader.read(1)).toEqual([4]);
    reader.commit();
    other.kill();
    sim.advance(60_000);
    expect(reader.read(5)).toEqual([5, 6, 7, 8, 9]);
  },
  'seeks back and forth, and commits'(sim) {
    const reader = readFour(sim);
    for (const offset of [0, 8, 1]) {
      reader.consumer.seek({ topic: 't', partition: 0, offset });
      reader.read(1);
      reader.commit();
    }
    reader.close();
    sim.reader().read(8);
  },
  'assigns its own partition, seeks, commits, and is killed'(sim) {
    const reader = sim.reader({}, null);
    for (const offset of [0, 8, 1]) {
      reader.consumer.seek({ topic: 't', partition: 0, offset });
      reader.read(1);
      reader.commit();
    }
    reader.kill();
    sim.reader({}, null).read(8);
  },
  'starts at latest twice, beside a reader from the beginning'(sim) {
    for (let life = 0; life < 2; life++) {
      const reader = sim.reader(LATEST);
      reader.idle();
      const stranger = sim.reader({ 'group.id': 'none' }, null);
      stranger.read(10);
      stranger.close();
      sim.advance(1000);
      reader.kill();
      sim.advance(60_000);
    }
  },
  'is given its first offset by a tool'(sim) {
    sim.moveGroup(8);
    sim.reader().read(2);
  },
  'reads what a dead member of another group had'(sim) {
    readFour(sim).kill();
    sim.advance(60_000);
    readFour(sim, { 'group.id': 'other' }).close();
    sim.reader({ 'group.id': 'other' }).read(6);
  },
};

test.each(Object.entries(HEALTHY))('no finding for a consumer that %s', (_name, run) => {
  const sim = setUp();
  run(sim);
  sim.advance(60_000);
  expect(sim.summary).toEqual([]);
});

test('what compaction took is neither skipped nor redelivered', () => {
  const sim = setUp({ 'cleanup.policy': 'compact', 'segment.ms': 1000, 'min.cleanable.dirty.ratio': 0 });
  sim.advance(2000);
  sim.write(1);
  sim.advance(60_000);
  const reader = sim.reader();
  expect(reader.read(3)).toEqual([8, 9, 10]);
  reader.kill();
  sim.reader().read(3);
  expect(sim.summary).toEqual([['redelivered', [8, 11]]]);
});
