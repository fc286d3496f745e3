import { expect, test } from 'vitest';
import { texts } from '../client/bench.ts';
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

test('a copy translates every commit to the very record that the group would read next', () => {
  const { a, b, run, copy } = pair();
  run(a.bench.topic());
  run(transact(a.bench));
  run(a.bench.admin.deleteRecords([{ topic: 't', partition: 0, offset: 2 }]));
  const expected = { 0: 0, 2: 0, 5: 3, 10: 8, 15: 8, 22: 8, 25: 11, 33: 18 };
  for (const offset of Object.keys(expected)) commit(a, offset, Number(offset));
  expect(run(copy().run())).toMatchObject({ topics: [{ action: 'create', records: 18 }], leftOut: [] });
  for (const [group, offset] of Object.entries(expected))
    expect(run(b.bench.committed(group))).toEqual([offset]);
  expect(contentsOf(run(b.bench.read()))).toEqual(
    contentsOf(run(a.bench.read(partitionsOf('t'), COMMITTED))),
  );
});

test('a smaller target gets fewer replicas, and the settings that fit it, with the timestamps as they were', () => {
  const { a, b, run, advance, copy } = pair({ settings: { 'log.retention.ms': -1 } }, { racks: ['a'] });
  const own = { 'message.timestamp.type': 'LogAppendTime', 'min.insync.replicas': 2 };
  run(a.bench.topic(2, { ...own, 'leader.replication.throttled.replicas': '0:1' }));
  run(a.bench.write(texts(0, 3)));
  advance(5000);
  const preview = run(copy().preview());
  expect(topicOf(b, 't')).toBeUndefined();
  expect(preview.leftOut.map(({ detail }) => detail)).toEqual([
    'leader.replication.throttled.replicas',
    'replication.factor=1',
    'min.insync.replicas=1',
  ]);
  expect(run(copy().run())).toEqual(preview);
  expect(topicOf(b, 't').overrides).toEqual({
    ...KEEPING,
    ...own,
    'min.insync.replicas': '1',
    'retention.ms': '-1',
  });
  expect(contentsOf(run(b.bench.read()))).toEqual(contentsOf(run(a.bench.read())));
});

test('a topic with records is left alone unless appending is chosen, and then its groups are', () => {
  const { a, b, run, copy } = pair();
  run(a.bench.topic());
  run(a.bench.write(['x', 'y']));
  commit(a, 't', 1);
  run(copy().run());
  commit(a, 't', 2);
  expect(run(copy().run())).toEqual({
    topics: [],
    groups: [],
    leftOut: [{ reason: 'hasRecords', subject: 't' }],
  });
  expect(valuesIn(b, 't')).toEqual(['x', 'y']);
  expect(run(copy({ append: true }).run()).leftOut.map(({ reason }) => reason)).toEqual([
    'ownSettings',
    'appendedGroup',
  ]);
  expect([valuesIn(b, 't'), run(b.bench.committed())]).toEqual([['x', 'y', 'x', 'y'], [1]]);
});

test('an active group and the end behind an open transaction are left out, by name', () => {
  const { a, b, run, advance, copy } = pair();
  run(a.bench.topic());
  const producer = run(transact(a.bench));
  producer.beginTransaction();
  run(producer.sendAndWait({ topic: 't', value: 'open' }));
  commit(a, 't', 5);
  run(b.bench.topic(1, {}, 'other'));
  b.bench.member({ 'enable.auto.commit': false }, ['other']);
  advance(1000);
  expect(run(copy().run()).leftOut).toEqual([
    { reason: 'openTransaction', subject: 't' },
    { reason: 'activeGroup', subject: 't' },
  ]);
  expect([valuesIn(b, 't').length, run(b.bench.committed())]).toEqual([20, []]);
});

test('a copy fails with the cause when the target refuses a record, or a topic is not there', () => {
  const { a, run, copy } = pair({}, { settings: { 'message.max.bytes': 1000 } });
  run(a.bench.topic());
  run(a.bench.write(['x'.repeat(2000)]));
  expect(() => run(copy().run())).toThrow(expect.objectContaining({ code: 'MESSAGE_TOO_LARGE' }));
  expect(() => run(copy({ topics: ['u'] }).run())).toThrow('The source has no topic u');
});

test.each([
  ['the source sets its retention in hours', { 'log.retention.hours': 8760 }, {}, 30 * 24],
  ["the target's default is shorter", {}, { 'log.retention.hours': 1 }, 2],
])('copied and mirrored records are kept as on the source, when %s', (_, first, second, ageHours) => {
  const { a, b, run, advance, copy, mirror } = pair(
    { settings: first },
    { settings: { ...second, 'log.retention.check.interval.ms': 1000 } },
  );
  run(a.bench.topic());
  const timestampMs = a.bench.clock.wallMs() - ageHours * 3_600_000;
  run(a.bench.producer().sendAndWait({ topic: 't', value: 'old', timestampMs }));
  run(copy().run());
  mirror();
  advance(40_000);
  expect([valuesIn(b, 't'), valuesIn(b, 'source.t')]).toEqual([['old'], ['old']]);
});

function withRecordAged(ageHours: number) {
  const both = pair(
    { settings: { 'log.retention.check.interval.ms': 3_600_000 } },
    { settings: { 'log.retention.check.interval.ms': 1000 } },
  );
  const { bench } = both.a;
  both.run(bench.topic(2));
  const timestampMs = bench.clock.wallMs() - ageHours * 3_600_000;
  both.run(bench.producer().sendAndWait({ topic: 't', partition: 0, key: 'k', value: 'old', timestampMs }));
  return both;
}

test('a new topic keeps records that are older than the retention of the source, and says so', () => {
  const { b, run, advance, copy } = withRecordAged(365 * 24);
  const { leftOut } = run(copy().run());
  advance(40_000);
  expect([valuesIn(b, 't'), leftOut]).toEqual([['old'], [{ reason: 'keptForever', subject: 't' }]]);
});

test.each([
  ['retention.ms', '3600000'],
  ['retention.bytes', '1'],
  ['cleanup.policy', 'compact'],
])('a topic whose %s on the target could drop the records is left out', (name, value) => {
  const { b, run, copy } = withRecordAged(2);
  run(b.bench.topic(2, { [name]: value }));
  expect(run(copy().run())).toMatchObject({
    topics: [],
    leftOut: [{ reason: 'wouldDelete', subject: 't', detail: `${name}=${value}` }],
  });
});

test('a shorter retention on the target is no obstacle to records that are young enough', () => {
  const { b, run, advance, copy } = withRecordAged(2);
  run(b.bench.topic(2, { 'retention.ms': 24 * 3_600_000 }));
  run(copy().run());
  advance(40_000);
  expect(valuesIn(b, 't')).toEqual(['old']);
});
