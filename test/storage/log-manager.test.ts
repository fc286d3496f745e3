import { describe, expect, test } from 'vitest';
import { FILE_SYSTEMS, filled, ORDERS, Rig } from './support.ts';

describe.each(FILE_SYSTEMS)('on %s', (kind) => {
  test('a deleted log is renamed, and removed after the delay, even across a restart', async () => {
    const rig = await Rig.open(kind);
    rig.fill(3);
    rig.manager.delete(rig.log);
    expect(rig.disk.list('')).toEqual([expect.stringMatching(/^orders-0\.[0-9a-f]{32}-delete$/)]);
    await rig.restart('power cut');
    await rig.pass(59_000);
    expect([...rig.manager.logs]).toEqual([]);
    expect(rig.manager.pendingDeletions).toEqual([{ topic: 'orders', topicId: ORDERS.topicId }]);
    await rig.pass(2000);
    expect(rig.manager.pendingDeletions).toEqual([]);
    expect(rig.disk.isEmpty()).toBe(true);
  });

  test("a new topic inherits none of the checkpoints of its name's last bearer", async () => {
    const rig = await Rig.open(kind);
    rig.fill(9);
    rig.log.advanceStart(5);
    await rig.restart('stop');
    rig.manager.delete(rig.log);
    rig.manager.create({ ...ORDERS, topicId: 'new' }).appendAsLeader(rig.batch(['a']), 0, 'client');
    await rig.restart('kill');
    expect(rig.manager.get('new', 0)).toMatchObject({ logStartOffset: 0, highWatermark: 0, logEndOffset: 1 });
  });

  test('topics that differ only in letter case get folders that differ in more', async () => {
    const rig = await Rig.open(kind);
    rig.fill(2);
    const twin = rig.manager.create({ topic: 'Orders', topicId: 'twin', partition: 0 });
    twin.appendAsLeader(rig.batch(['twin']), 0, 'client');
    twin.highWatermark = 1;
    expect(rig.disk.list('').filter((name) => name.toLowerCase() === 'orders-0')).toEqual(['orders-0']);
    await rig.restart('stop');
    expect(await rig.records()).toEqual(filled(0, 2));
    expect(rig.manager.get('twin', 0)).toMatchObject({ topic: 'Orders', highWatermark: 1 });
    rig.manager.delete(rig.manager.get('twin', 0));
    expect(rig.disk.list('').filter((name) => name.endsWith('.twin'))).toEqual([]);
  });

  test('a topic with the longest name that Kafka allows can be created and deleted', async () => {
    const rig = await Rig.open(kind);
    rig.manager.delete(rig.manager.create({ topic: 'x'.repeat(249), topicId: 'long', partition: 1999 }));
    await rig.pass(61_000);
    expect(rig.eventsOf('log-folder-removed')).toHaveLength(1);
  });

  test('a log that is created on a full disk makes its folder once there is room', async () => {
    const rig = new Rig(kind);
    rig.disk.full = true;
    await rig.start();
    rig.manager.create(ORDERS).epochs.assign(4, 0);
    rig.log.truncateTo(0);
    rig.log.restartAt(7);
    rig.disk.full = false;
    rig.fill(1);
    await rig.restart('kill');
    expect(await rig.records()).toEqual(['7:7']);
  });

  test('a stop on a full disk is clean, for one start, even after a truncation that no checkpoint knows', async () => {
    const rig = await Rig.open(kind);
    rig.fill(9);
    await rig.restart('stop');
    rig.disk.full = true;
    rig.log.truncateTo(6);
    await rig.end('stop');
    rig.disk.powerCut();
    expect(await rig.start()).toEqual({ previousBrokerEpoch: 7 });
    expect(rig.eventsOf('torn-tail-cut')).toEqual([]);
    expect(await rig.records()).toEqual(filled(0, 6));
    expect(await rig.restart('kill')).toEqual({ previousBrokerEpoch: undefined });
  });

  test('what is not a log is left alone, and a log with no topic id is set aside', async () => {
    const rig = await Rig.open(kind);
    rig.fill(1);
    await rig.end('stop');
    rig.disk.replace('notes-1', 'mine');
    rig.disk.replace('orders-0/.DS_Store', '');
    rig.disk.delete('orders-0/partition.metadata');
    expect(await rig.start()).toEqual({ previousBrokerEpoch: undefined });
    expect(String(rig.disk.readWhole('notes-1'))).toBe('mine');
    expect(rig.files.list(rig.eventsOf('log-set-aside')[0].folder)).toContain('00000000000000000000.log');
  });
});

/** The names of the calls that the file system gets from now on. */
function watch(files) {
  const calls = [];
  for (const name of [
    'list',
    'sizeOf',
    'write',
    'truncate',
    'rename',
    'delete',
    'readNow',
    'read',
    'flush',
  ]) {
    const call = files[name].bind(files);
    files[name] = (...parameters) => (calls.push(name), call(...parameters));
  }
  return calls;
}

test('an append is one write, and an idle broker does not touch its disk', async () => {
  const rig = await Rig.open('memory', { 'index.interval.bytes': 1 });
  const calls = watch(rig.files);
  rig.fill(50);
  expect(calls).toEqual(Array(50).fill('write'));
  await rig.pass(120_000);
  calls.length = 0;
  await rig.pass(3_600_000);
  expect(calls).toEqual([]);
});

test('high watermarks are saved every five seconds', async () => {
  const rig = await Rig.open('memory');
  rig.fill(2);
  await rig.pass(5001);
  rig.fill(2);
  await rig.pass(4000);
  await rig.restart('kill');
  expect(rig.log).toMatchObject({ highWatermark: 2, logEndOffset: 4 });
});
