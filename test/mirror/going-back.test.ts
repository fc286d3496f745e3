import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Bench, numbers, texts } from '../client/bench.ts';
import { scratch } from '../hosts/support.ts';
import { pair, topicOf, transact, valuesIn } from './pair.ts';

const HOUR_MS = 3_600_000;

function* filesIn(files, folder: string) {
  for (const name of files.list(folder)) {
    const path = folder ? `${folder}/${name}` : name;
    const sizeBytes = files.sizeOf(path);
    if (sizeBytes === undefined) yield* filesIn(files, path);
    else yield [folder, path, Buffer.from(files.readNow(path, 0, sizeBytes))];
  }
}

/** Topic `t` on both sides, with the values 0 to 99 mirrored. `backUp` returns the way back to that moment. */
function mirrored() {
  const paths = { a: join(scratch(), 'a.sqlite'), b: join(scratch(), 'b.sqlite') };
  const two = pair({ databasePath: paths.a }, { databasePath: paths.b });
  two.a.sim.createTopic('t', { assignment: [[0, 1, 2]] });
  const write = (from: number, to: number, side = two.a) => two.run(side.bench.write(texts(from, to)));
  write(0, 100);
  const running = two.mirror({ identity: true });
  two.advance(3000);
  const backUp = (side: 'a' | 'b') => {
    const { sim } = two[side];
    let saved;
    sim.reopen(() => (saved = { database: readFileSync(paths[side]), files: [...filesIn(sim.files, '')] }));
    return () => {
      sim.reopen(() => {
        writeFileSync(paths[side], saved.database);
        for (const name of sim.files.list('')) sim.files.delete(name);
        for (const [folder, path, bytes] of saved.files) {
          sim.files.makeFolder(folder);
          sim.files.write(path, 0, [bytes]);
        }
      });
      two[side].bench = new Bench('t', sim.bootstrap, (name) => sim.client(name));
    };
  };
  return { ...two, write, running, backUp };
}

const rewound = (offset: number) => ({
  lag: 0,
  problem: null,
  leftOut: [{ reason: 'rewound', subject: 't-0', detail: String(offset) }],
});

function elect({ sim }) {
  const { leader } = sim.partition('t');
  sim.act('stop', leader);
  sim.act('start', leader);
  sim.advance(15_000);
}

describe.each([
  ['in the same leader epoch', false],
  ['to an older leader epoch', true],
])('a cluster that goes back %s', (_, hasElection) => {
  test.each([
    ['stopped', 2000],
    ['stopped', 1000],
    ['stopped', 3],
    ['cut off', 2000],
    ['cut off', 3],
    ['cut off', 0],
  ])('as the source of a mirror that is %s, and gains %i records, has each mirrored once', (state, count) => {
    const { a, b, advance, mirror, write, running, backUp } = mirrored();
    const goBack = backUp('a');
    if (hasElection) elect(a);
    write(100, 1100);
    advance(15_000);
    if (state === 'stopped') running.crash();
    else running.process.freeze();
    goBack();
    write(1100, 1100 + count);
    if (state !== 'stopped') running.process.thaw();
    const last = state === 'stopped' ? mirror({ identity: true }) : running;
    advance(30_000);
    expect(valuesIn(b, 't')).toEqual(texts(0, 1100 + count));
    expect(last.status()).toMatchObject(rewound(100));
  });

  test.each([0, 5, 50])('as the target gets its records again, after %i of another writer', (count) => {
    const { b, advance, write, running, backUp } = mirrored();
    const goBack = backUp('b');
    if (hasElection) elect(b);
    write(100, 110);
    advance(15_000);
    running.process.freeze();
    goBack();
    write(1000, 1000 + count, b);
    write(110, 120);
    running.process.thaw();
    advance(30_000);
    const values = valuesIn(b, 't');
    expect(values.slice(0, 100 + count)).toEqual([...texts(0, 100), ...texts(1000, 1000 + count)]);
    expect(values.slice(-20)).toEqual(texts(100, 120));
    expect(running.status()).toMatchObject(rewound(100));
  });
});

test('records that take the offsets of markers and aborted records are mirrored', () => {
  const { a, b, run, advance, mirror, write, running, backUp } = mirrored();
  const goBack = backUp('a');
  const producer = a.bench.producer({ 'transactional.id': 'x' });
  run(producer.initTransactions());
  producer.beginTransaction();
  run(producer.sendAndWait({ topic: 't', value: 'aborted' }));
  run(producer.abortTransaction());
  advance(15_000);
  expect(running.status().partitions).toMatchObject([{ position: 102 }]);
  running.crash();
  goBack();
  write(100, 105);
  mirror({ identity: true });
  advance(5000);
  expect(valuesIn(b, 't')).toEqual(texts(0, 105));
});

test('a target that loses records to an unclean election gets them again, whoever takes their offsets', () => {
  const settings = { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true };
  const { a, b, run, advance, mirror } = pair({}, { settings });
  for (const { sim } of [a, b]) sim.createTopic('t', { assignment: [[0, 1, 2]] });
  b.sim.act('stop', 1, 2);
  run(a.bench.write(texts(0, 5)));
  const running = mirror({ identity: true });
  advance(3000);
  running.process.freeze();
  b.sim.act('kill', 0);
  b.sim.act('start', 1, 2);
  advance(20_000);
  run(b.bench.write(texts(10, 20)));
  running.process.thaw();
  advance(20_000);
  expect(valuesIn(b, 't')).toEqual([...texts(10, 20), ...texts(0, 5)]);
});

test('compaction, deletion and transactions are not taken for a cluster going back', () => {
  const settings = { 'log.cleaner.backoff.ms': 500 };
  const { a, b, run, advance, mirror } = pair({ settings }, { settings });
  const compacted = { 'cleanup.policy': 'compact,delete', 'segment.ms': 1, 'min.cleanable.dirty.ratio': 0 };
  run(a.bench.topic(1, compacted));
  run(transact(a.bench));
  const first = mirror();
  advance(3000);
  first.crash();
  for (const n of numbers(25, 30)) {
    run(a.bench.producer().sendAndWait({ topic: 't', key: `k${n}`, value: `new ${n}` }));
    advance(2000);
  }
  expect(valuesIn(a, 't')).not.toContain('27');
  run(b.bench.admin.deleteRecords([{ topic: 'source.t', partition: 0, offset: 4 }]));
  const second = mirror();
  advance(3000);
  expect(second.status()).toMatchObject({ records: 5, lag: 0, problem: null, leftOut: [] });
});

describe('a record that is older than the retention of its topic', () => {
  function old() {
    const two = pair(
      { settings: { 'log.retention.check.interval.ms': 100 * HOUR_MS } },
      { settings: { 'log.retention.check.interval.ms': 200 } },
    );
    two.run(two.a.bench.topic(2));
    const timestampMs = two.a.bench.clock.wallMs() - 1000 * 24 * HOUR_MS;
    const record = { topic: 't', partition: 1, value: 'old', timestampMs };
    return { ...two, send: () => two.run(two.a.bench.producer().sendAndWait(record)) };
  }

  test.each(['before', 'after'])('stays on the target, if it came %s the start of the mirror', (when) => {
    const { b, advance, mirror, send } = old();
    if (when === 'before') send();
    const running = mirror();
    advance(500);
    if (when === 'after') send();
    advance(25_000);
    expect(valuesIn(b, 'source.t', 1)).toEqual(['old']);
    expect(running.status()).toMatchObject({ lag: 0, leftOut: [{ reason: 'keptLonger' }] });
  });

  test('stays through a restart while its partition is offline, and goes when the source deletes it', () => {
    const { a, b, run, advance, mirror, send } = old();
    a.sim.command({ type: 'broker.add', rack: 'a' });
    run(a.bench.admin.deleteTopics(['t']));
    a.sim.createTopic('t', { assignment: [[0], [3]] });
    send();
    const first = mirror();
    advance(3000);
    first.crash();
    a.sim.act('stop', 3);
    const second = mirror();
    advance(25_000);
    expect(valuesIn(b, 'source.t', 1)).toEqual(['old']);

    a.sim.act('start', 3);
    advance(10_000);
    run(a.bench.admin.deleteRecords([{ topic: 't', partition: 1, offset: 1 }]));
    advance(25_000);
    expect(topicOf(b, 'source.t').overrides['retention.ms']).toBe(String(7 * 24 * HOUR_MS));
    expect([valuesIn(b, 'source.t', 1), second.status().leftOut]).toEqual([[], []]);
  });
});

test('what the target lost and the source no longer has is counted', () => {
  const { a, b, run, advance, write, running, backUp } = mirrored();
  const goBack = backUp('b');
  write(100, 110);
  advance(15_000);
  run(a.bench.admin.deleteRecords([{ topic: 't', partition: 0, offset: 104 }]));
  goBack();
  advance(15_000);
  expect(valuesIn(b, 't')).toEqual([...texts(0, 100), ...texts(104, 110)]);
  expect(running.status()).toMatchObject({ ...rewound(100), partitions: [{ expired: 4 }] });
});
