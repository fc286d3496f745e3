import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Bench, ends, isSettled, likeness, soon } from './support.ts';

async function written(spec = {}) {
  const bench = await Bench.withCluster(spec);
  await bench.send('a', 'b', 'c');
  await soon(() => isSettled(bench)).toBe(true);
  return bench;
}

/** From here on, the bench's calls are about the copy. */
async function copy(bench: Bench) {
  const before = await likeness(bench);
  await bench.import(await bench.export());
  expect(await likeness(bench)).toEqual(before);
}

async function expectWhole(bench: Bench, replicas = [0, 1, 2]) {
  await soon(async () => (await bench.partition()).isr.toSorted()).toEqual(replicas);
  await bench.send('d');
  await soon(() => ends(bench)).toEqual([4, 4, 4]);
  expect([await bench.values(), await bench.call('listFindings')]).toEqual([['a', 'b', 'c', 'd'], []]);
}

test('a reassignment that was under way is finished in the copy', async () => {
  const bench = await written({ racks: ['a', 'b', 'c', 'a'] });
  await bench.run(
    { type: 'net.stall', nodeId: 3 },
    { type: 'topic.reassign', topic: 't', partition: 0, replicas: [3, 1, 2] },
  );
  await soon(() => ends(bench)).toHaveLength(4);
  await copy(bench);
  expect(await bench.partition()).toMatchObject({ addingReplicas: [3], removingReplicas: [0] });
  await bench.run({ type: 'net.heal' });
  await expectWhole(bench, [1, 2, 3]);
});

test('a broker that was being removed is still there in the copy, and can be removed', async () => {
  const bench = await written({ racks: ['a', 'b', 'c', 'a'] });
  await bench.run({ type: 'net.stall', nodeId: 3 });
  void bench.run({ type: 'broker.remove', nodeId: 0 }).catch(() => {});
  await soon(() => ends(bench)).toHaveLength(4);
  await bench.import(await bench.export());
  await bench.run({ type: 'net.heal' }, { type: 'broker.remove', nodeId: 0 });
  await expectWhole(bench, [1, 2, 3]);
  await copy(bench);
});

test('a paused clock holds up no snapshot, and the copy runs', async () => {
  const bench = await written();
  await bench.call('controlClock', { action: 'pause' });
  const sending = bench.send('held');
  await copy(bench);
  expect((await bench.state()).clock.paused).toBe(false);
  await expectWhole(bench);
  expect((await bench.state('cluster')).clock.paused).toBe(true);
  await bench.call('controlClock', { action: 'resume' }, 'cluster');
  await sending;
  expect(await bench.values('cluster')).toEqual(['a', 'b', 'c', 'held']);
});

test('a paused cluster saves a checkpoint, and goes back to it', async () => {
  const bench = await written();
  await bench.call('controlClock', { action: 'pause' });
  const { checkpointId } = await bench.call('saveCheckpoint', { name: 'paused' });
  await bench.call('restoreCheckpoint', { checkpointId });
  await expectWhole(bench);
});

test('a record that is halfway through its replication is in the copy, and is no finding', async () => {
  const bench = await written();
  await bench.call('controlClock', { action: 'pause' });
  void bench.send('d').catch(() => {});
  while ((await ends(bench))[0] < 4) await bench.call('controlClock', { action: 'step' });
  expect(await ends(bench)).toEqual([4, 3, 3]);
  await bench.import(await bench.export());
  await soon(() => bench.values()).toEqual(['a', 'b', 'c', 'd']);
  await soon(() => ends(bench)).toEqual([4, 4, 4]);
  expect(await bench.call('listFindings')).toEqual([]);
});

test.each([0, 2])('broker %i is still wiped in the copy, and fills up when it starts', async (nodeId) => {
  const bench = await written();
  await bench.act('wipe', nodeId);
  await soon(async () => (await bench.partition()).isr).toHaveLength(2);
  await soon(() => isSettled(bench)).toBe(true);
  await copy(bench);
  await bench.act('start', nodeId);
  await expectWhole(bench);
});

test('a broker that was wiped before the controller noticed is not elected in the copy', async () => {
  const bench = await written({ settings: { 'broker.session.timeout.ms': '3000' } });
  await bench.act('wipe', 0);
  await bench.import(await bench.export());
  await bench.act('start', 0);
  await expectWhole(bench);
});

/** A broker refuses until it has heard that the controller knows of the damage. */
const rebuild = (bench: Bench, nodeId: number) =>
  soon(() => bench.run({ type: 'replica.rebuild', nodeId, topic: 't', partition: 0 })).toBeUndefined();

/** In the first of three batches, so that it is no torn tail. */
function flipByte(bench: Bench, nodeId: number) {
  const path = join(bench.dataDir, 'cluster', `broker-${nodeId}`, 't-0', `${'0'.repeat(20)}.log`);
  const bytes = readFileSync(path);
  bytes[65] ^= 0xff;
  writeFileSync(path, bytes);
}

test.each(['running', 'stopped'])(
  'a replica that was offline for damage is so in the copy (its broker %s), and can be rebuilt',
  async (state) => {
    const bench = await written();
    await bench.act('kill', 2);
    flipByte(bench, 2);
    await bench.act('start', 2);
    await soon(async () => (await bench.partition()).logs[2].damage).toContain('corrupt');
    if (state === 'stopped') await bench.act('stop', 2);
    await soon(async () => (await bench.partition()).isr).toHaveLength(2);
    await copy(bench);
    if (state === 'stopped') await bench.act('start', 2);
    await rebuild(bench, 2);
    await expectWhole(bench);
    await copy(bench);
  },
);

test.each([0, 2])('damage on broker %i that nobody had met yet costs the copy no record', async (nodeId) => {
  const bench = await written();
  flipByte(bench, nodeId);
  await bench.import(await bench.export());
  await soon(async () => (await bench.partition()).logs[nodeId].damage).toContain('corrupt');
  await soon(async () => (await bench.partition()).isr).toHaveLength(2);
  await rebuild(bench, nodeId);
  await expectWhole(bench);
});
