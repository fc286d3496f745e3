import { describe, expect, test } from 'vitest';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { codecOf, CODECS } from '../../src/main/protocol/records/batch.ts';
import { OnePartition, TOPIC, values } from '../support/one-partition.ts';
import { produce } from '../support/raw-produce.ts';

const HOUR_MS = 3_600_000;
const COMPACTED = { 'cleanup.policy': 'compact', 'segment.ms': 1000, 'min.cleanable.dirty.ratio': 0.01 };
const firstSegment = (brokerId) => `broker-${brokerId}/${TOPIC}-0/00000000000000000000.log`;
const allLogs = (lab) => [0, 1, 2].map((brokerId) => lab.logOf(brokerId));

/** Writes another key, late enough to roll the segment, and gives the cleaner its turn. */
function rollAndClean(lab) {
  lab.advance(2000);
  lab.write(['other']);
  lab.advance(20_000);
}

describe('a reader of a compacted topic that has seen k=v, and then pauses for over a day', () => {
  function deleteBehindItsBack(settings = {}) {
    const lab = new OnePartition({
      records: 0,
      topicSettings: { ...COMPACTED, ...settings },
      // Only so that a day passes quickly.
      settings: {
        'replica.fetch.wait.max.ms': 25_000,
        'broker.heartbeat.interval.ms': 60_000,
        'broker.session.timeout.ms': 200_000,
      },
    });
    const consumer = new Consumer(lab.client('reader'), {
      'bootstrap.servers': lab.bootstrap,
      'auto.offset.reset': 'earliest',
    });
    const partitions = [{ topic: TOPIC, partition: 0 }];
    const table = new Map();
    const catchUp = () => {
      for (let polls = 0; polls < 5; polls++) {
        for (const { key, value } of lab.run(consumer.poll(1000))) {
          if (value === null) table.delete(String(key));
          else table.set(String(key), String(value));
        }
      }
    };
    const { sendAndWait } = lab.producer();
    sendAndWait('v', 'k');
    consumer.assign(partitions);
    catchUp();
    consumer.pause(partitions);
    lab.advance(2000);

    sendAndWait(null, 'k');
    rollAndClean(lab);
    expect(lab.logOf(0)).toEqual([null, 'other']);
    lab.advance(24 * HOUR_MS);
    rollAndClean(lab);
    consumer.resume(partitions);
    catchUp();
    return Object.fromEntries(table);
  }

  test('never sees the delete', () => {
    expect(deleteBehindItsBack()).toEqual({ k: 'v', other: 'other' });
  });

  test('sees it with a longer delete.retention.ms', () => {
    expect(deleteBehindItsBack({ 'delete.retention.ms': 48 * HOUR_MS })).toEqual({ other: 'other' });
  });
});

test.each(CODECS)('a batch in %s is compacted on every replica, and copied so to a new one', (codec) => {
  const lab = new OnePartition({ records: 0, topicSettings: COMPACTED });
  const { send } = lab.producer({ 'compression.type': codec });
  for (const [index, value] of values(0, 30).entries()) send(value, `key ${index % 3}`);
  rollAndClean(lab);
  lab.act('wipe', 0);
  lab.act('start', 0);
  lab.untilInSync();
  expect(allLogs(lab)).toEqual(Array(3).fill([...values(27, 30), 'other']));
  expect(codecOf(lab.batchesOnDisk(0, TOPIC)[0])).toBe(codec);
  const { seen } = lab.reader();
  lab.until(() => seen.includes('other'));
  expect(seen).toEqual([...values(27, 30), 'other']);
});

describe('damage in the middle of a log', () => {
  const spoil = (lab, brokerId) => lab.files.write(firstSegment(brokerId), 140, [Buffer.from('?')]);
  const bytesOf = (lab, path) => lab.files.readNow(path, 0, 10_000);
  const rebuild = (lab, nodeId) =>
    lab.command({ type: 'replica.rebuild', nodeId, topic: TOPIC, partition: 0 });

  test('that recovery finds cuts nothing, takes the replica offline, and is cured by a rebuild', () => {
    const lab = new OnePartition();
    lab.act('kill', 1);
    spoil(lab, 1);
    const damaged = bytesOf(lab, firstSegment(1));
    lab.act('start', 1);
    lab.write(values(5, 8));
    expect(lab.replica(1, TOPIC)).toMatchObject({
      role: 'offline',
      damage: expect.stringContaining(firstSegment(1)),
    });
    expect(lab.state.isr).toEqual([0, 2]);

    rebuild(lab, 1);
    lab.untilInSync();
    expect(lab.logOf(1)).toEqual(values(0, 8));
    const [{ folder }] = lab.eventsOf('log-set-aside');
    expect(bytesOf(lab, `${folder}/00000000000000000000.log`)).toEqual(damaged);
  });

  test("that a consumer's read finds moves the leadership, and the consumer gets every record", () => {
    const lab = new OnePartition();
    lab.act('stop', 0);
    lab.act('start', 0);
    lab.untilLeader(0);
    spoil(lab, 0);
    const { seen } = lab.reader();
    lab.until(() => seen.length === 5);
    expect([seen, lab.state.leader, lab.replica(0, TOPIC).role]).toEqual([values(0, 5), 1, 'offline']);
    rebuild(lab, 0);
    lab.untilInSync();
    expect(lab.logOf(0)).toEqual(values(0, 5));
  });

  test('of the only replica is not rebuilt, since that would empty the partition', () => {
    const lab = new OnePartition({ replicas: [0] });
    lab.act('kill', 0);
    spoil(lab, 0);
    lab.act('start', 0);
    lab.advance(10_000);
    expect(() => rebuild(lab, 0)).toThrow();
    expect(lab.batchesOnDisk(0, TOPIC)).toHaveLength(5);
  });
});

test.each(['kill', 'stop'])('a tail that is torn after a %s is cut, and fetched again', (action) => {
  const lab = new OnePartition();
  lab.write(['m5']);
  lab.act(action, 0);
  lab.files.truncate(firstSegment(0), lab.files.sizeOf(firstSegment(0)) - 7);
  lab.act('start', 0);
  lab.untilInSync();
  expect(lab.eventsOf('torn-tail-cut')).toMatchObject([
    { brokerId: 0, file: firstSegment(0), logEndOffset: 5 },
  ]);
  expect(allLogs(lab)).toEqual(Array(3).fill(values(0, 6)));
});

describe('a full disk', () => {
  const makeRoom = (lab) => lab.command({ type: 'fault.clear', faultId: lab.cluster.status().faults[0].id });

  test("on the leader fails the write with Kafka's storage error, and a retry gets through once there is room", () => {
    const lab = new OnePartition();
    lab.command({ type: 'disk.fill', nodeId: 0 });
    expect(produce(lab, 0, 'refused').errorCode).toBe(ErrorCode.KAFKA_STORAGE_ERROR);
    const outcome = lab.producer().send('m5');
    const { seen } = lab.reader();
    lab.advance(60_000);
    expect([outcome, seen]).toEqual([{}, values(0, 5)]);
    makeRoom(lab);
    lab.until(() => outcome.offset === 5);
    expect(allLogs(lab)).toEqual(Array(3).fill(values(0, 6)));
  });

  test('on a follower takes it out of the ISR until there is room, through a restart too', () => {
    const lab = new OnePartition();
    lab.command({ type: 'disk.fill', nodeId: 2 });
    expect(lab.write(values(5, 8))).toEqual([5, 6, 7]);
    lab.act('stop', 2);
    lab.act('start', 2);
    expect([lab.state.isr, lab.logOf(2)]).toEqual([[0, 1], values(0, 5)]);
    makeRoom(lab);
    lab.untilInSync();
    expect(lab.logOf(2)).toEqual(values(0, 8));
  });
});

test("a follower that retention has left behind starts again at the leader's first offset", () => {
  const lab = new OnePartition({ topicSettings: { 'segment.bytes': 160, 'retention.bytes': 280 } });
  lab.act('stop', 2);
  lab.write(values(5, 20));
  lab.advance(330_000);
  lab.act('start', 2);
  lab.untilInSync();
  expect(allLogs(lab)).toEqual(Array(3).fill(values(16, 20)));
});
