import { describe, expect, test } from 'vitest';
import { OffsetSyncs } from '../../src/main/client/mirror/offset-syncs.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { all } from '../../src/main/runtime/task.ts';
import { numbers, texts } from '../client/bench.ts';
import {
  commit,
  COMMITTED,
  contentsOf,
  KEEPING,
  pair,
  partitionsOf,
  topicOf,
  transact,
  valuesIn,
} from './pair.ts';

function written(count = 10, ...options: Parameters<typeof pair>) {
  const two = pair(...options);
  two.a.sim.createTopic('t', { assignment: [[0, 1, 2]] });
  two.run(two.a.bench.write(texts(0, count)));
  return two;
}

describe('a mirror', () => {
  test('keeps all of a committed record but its offset, and waits behind an open transaction', () => {
    const { a, b, run, advance, mirror } = pair(
      {},
      { settings: { 'log.message.timestamp.type': 'LogAppendTime' } },
    );
    run(a.bench.topic(2));
    const producer = run(transact(a.bench));
    run(a.bench.producer().sendAndWait({ topic: 't', partition: 1, key: '', value: null }));
    producer.beginTransaction();
    run(producer.sendAndWait({ topic: 't', partition: 0, value: 'open' }));
    const running = mirror();
    advance(3000);
    const copied = run(b.bench.read(partitionsOf('source.t', 2)));
    expect(copied).toHaveLength(21);
    expect(contentsOf(copied)).toEqual(contentsOf(run(a.bench.read(partitionsOf('t', 2), COMMITTED))));
    expect(running.status()).toMatchObject({ records: 21, lag: 0, problem: null });
    run(producer.commitTransaction());
    advance(1000);
    expect(valuesIn(b, 'source.t').at(-1)).toBe('open');
  });

  test('picks up the topics that match, new partitions and changed settings', () => {
    const { a, b, run, advance, mirror } = pair();
    mirror({ topics: 't{1,2}, u', identity: true });
    run(a.bench.topic(1, { 'retention.ms': -1, 'segment.ms': 60_000, 'min.insync.replicas': 3 }));
    run(a.bench.topic(1, {}, 'ttt'));
    advance(5000);
    run(a.bench.admin.createPartitions('t', 2));
    run(
      a.bench.admin.alterConfigs(
        { type: 'topic', name: 't' },
        { 'segment.ms': null, 'retention.ms': '99999999' },
      ),
    );
    run(a.bench.write(['late'], { partition: 1 }));
    advance(13_000);
    expect(valuesIn(b, 't', 1)).toEqual(['late']);
    expect(topicOf(b, 't').overrides).toEqual({
      ...KEEPING,
      'retention.ms': '99999999',
      'message.timestamp.type': 'CreateTime',
    });
    expect(topicOf(b, 'ttt')).toBeUndefined();
  });

  test.each([false, true])('never sends a record back where it came from (identity: %s)', (identity) => {
    const { a, b, advance, mirror } = written();
    mirror({ identity });
    const back = mirror({ identity }, b, a);
    advance(10_000);
    const name = identity ? 't' : 'source.t';
    expect([valuesIn(a, 't'), valuesIn(b, name)]).toEqual([texts(0, 10), texts(0, 10)]);
    expect(back.status()).toMatchObject({ partitions: [], leftOut: [{ reason: 'loop', subject: name }] });
  });

  test('makes no loop with one that starts the other way at the same moment', () => {
    const { a, b, run, advance, make } = written();
    b.sim.createTopic('t');
    run(all([make({ identity: true }).start(), make({ identity: true }, b, a).start()]));
    advance(10_000);
    expect(valuesIn(a, 't')).toEqual(texts(0, 10));
  });

  test('refuses to join a cluster to itself', () => {
    const { a, mirror } = pair();
    expect(() => mirror({}, a, a)).toThrow('The source and the target are the same cluster.');
  });

  test('repeats nothing after a stop or a lost response, and loses nothing after a crash', () => {
    const { a, b, run, advance, mirror } = written();
    const first = mirror();
    b.sim.command({ type: 'request.drop', api: 'Produce', lose: 'response' });
    advance(600);
    expect(run(first.stop())).toBe(true);
    first.crash();
    const second = mirror();
    run(a.bench.write(texts(10, 20)));
    advance(600);
    second.crash();
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 20));
    mirror();
    advance(3000);
    expect(valuesIn(b, 'source.t')).toEqual([...texts(0, 20), ...texts(10, 20)]);
  });

  test('shows its lag while the target is down, and then catches up', () => {
    const { a, b, run, advance, mirror } = written();
    const running = mirror();
    advance(2000);
    b.sim.act('kill', 0, 1, 2);
    for (const n of numbers(10, 15)) run(a.bench.write([String(n)]));
    advance(3000);
    expect(running.status()).toMatchObject({ lag: 5, problem: expect.any(String) });
    b.sim.act('start', 0, 1, 2);
    advance(60_000);
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 15));
    expect(running.status()).toMatchObject({ lag: 0, problem: null });
  });

  test('reads the records that take old offsets after an unclean election', () => {
    const settings = { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true };
    const { a, b, run, advance, mirror } = written(5, { settings });
    a.sim.act('stop', 1, 2);
    run(a.bench.write(texts(5, 10)));
    const first = mirror();
    advance(3000);
    first.crash();
    a.sim.act('kill', 0);
    a.sim.act('start', 1);
    advance(20_000);
    run(a.bench.write(texts(10, 20)));
    mirror();
    advance(5000);
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 20));
  });

  test('writes again what the target lost, or a topic that was deleted there', () => {
    const { b, run, advance, mirror } = written();
    mirror();
    advance(3000);
    b.sim.act('power-off', 0, 1, 2);
    b.sim.act('start', 0, 1, 2);
    advance(60_000);
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 10));
    run(b.bench.admin.deleteTopics(['source.t']));
    advance(10_000);
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 10));
  });

  test('counts what the source deleted before it was read', () => {
    const { a, b, run, advance, mirror } = written();
    const first = mirror();
    advance(3000);
    first.crash();
    run(a.bench.write(texts(10, 20)));
    run(a.bench.admin.deleteRecords([{ topic: 't', partition: 0, offset: 14 }]));
    const second = mirror();
    advance(3000);
    expect(valuesIn(b, 'source.t')).toEqual([...texts(0, 10), ...texts(14, 20)]);
    expect(second.status().partitions).toMatchObject([{ expired: 4, lag: 0 }]);
  });

  test('splits a batch that is too large, and stops at a record that is, without skipping it', () => {
    const { a, b, run, advance, mirror } = written(500, {}, { settings: { 'message.max.bytes': 1000 } });
    run(a.bench.write(['x'.repeat(2000), 'after']));
    const running = mirror();
    advance(3000);
    expect(valuesIn(b, 'source.t')).toEqual(texts(0, 500));
    expect(running.status()).toMatchObject({ lag: 2, problem: expect.any(String) });
  });
});

describe("a group's offsets", () => {
  test('are committed on the target only when asked, only while it is idle there, and never backwards', () => {
    const { a, b, run, advance, mirror } = written();
    commit(a, 't', 6);
    const watching = mirror({ offsetLagMax: 0 });
    advance(6000);
    expect(watching.status().checkpoints).toMatchObject([
      { sourceOffset: 6, targetOffset: 6, state: 'translated' },
    ]);
    expect(run(b.bench.committed())).toEqual([]);
    watching.crash();
    const running = mirror({ offsetLagMax: 0, syncGroups: true });
    const after = (offset: number) => {
      commit(a, 't', offset);
      advance(6000);
      return [running.status().checkpoints[0].state, ...run(b.bench.committed())];
    };
    expect(after(7)).toEqual(['committed', 7]);
    expect(after(2)).toEqual(['ahead', 7]);
    b.bench.member({ 'enable.auto.commit': false }, ['source.t']);
    advance(1000);
    expect(after(9)).toEqual(['active', 7]);
  });

  test('go by the nearest pair, to its own offset or the one after it', () => {
    const syncs = new OffsetSyncs([{ upstream: 1000, downstream: 0, count: 250 }]);
    const translated = [5, 1000, 1060, 1101, 1102, 9999].map((offset) => syncs.translate(offset, 100));
    expect(translated).toEqual([0, 0, 1, 101, 102, 203]);
  });

  test('never skip a record, however many gaps have been thinned out', () => {
    const [random, syncs, upstreams] = [new Random(1), new OffsetSyncs(), []];
    for (let upstream = 0; upstreams.length < 5000;) {
      const count = 1 + Math.floor(random.fraction() * 9);
      syncs.add({ upstream, downstream: upstreams.length, count });
      upstreams.push(...numbers(upstream, upstream + count));
      upstream += count + Math.floor(random.fraction() * 3);
    }
    expect(syncs.runs.length).toBeLessThanOrEqual(64);
    for (const lagMax of [0, 3])
      expect(upstreams.filter((upstream, at) => syncs.translate(upstream, lagMax) > at)).toEqual([]);
    expect(syncs.translate(upstreams.at(-3), 0)).toBe(upstreams.length - 3);
  });
});

test("under its own name, a topic's settings never delete what the target had in it", () => {
  const { a, b, run, advance, mirror } = pair();
  const own = { 'retention.ms': '-1', 'retention.bytes': '1000000' };
  run(b.bench.topic(1, own));
  run(a.bench.topic(1, { 'retention.ms': 1000, 'retention.bytes': -1, 'cleanup.policy': 'compact,delete' }));
  const running = mirror({ identity: true });
  advance(25_000);
  expect(topicOf(b, 't').overrides).toEqual({
    ...own,
    'retention.bytes': '-1',
    'message.timestamp.type': 'CreateTime',
  });
  expect(
    running
      .status()
      .leftOut.map(({ detail }) => detail)
      .sort(),
  ).toEqual(['cleanup.policy', 'retention.ms']);
});
