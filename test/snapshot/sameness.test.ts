import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../hosts/support.ts';
import { Bench, ends, isSettled, likeness, soon } from './support.ts';

test('a lagging follower still lags in the copy, and the records that only the leader has are lost there alone', async () => {
  const bench = await Bench.withCluster({ producer: { settings: { acks: '1' } } });
  await bench.send('a', 'b');
  await soon(() => isSettled(bench)).toBe(true);
  await bench.run({ type: 'net.stall', nodeId: 1 }, { type: 'net.stall', nodeId: 2 });
  await bench.send('c', 'd', 'e');
  const before = await likeness(bench);
  await bench.import(await bench.export());

  expect(await likeness(bench)).toEqual(before);
  expect(await ends(bench)).toEqual([5, 2, 2]);
  await bench.act('kill', 0);
  await bench.run({ type: 'net.heal' });
  await soon(() => bench.call('listFindings')).toMatchObject([{ verdict: 'lost', count: 3 }]);
  expect(await bench.call('listFindings', {}, 'cluster')).toEqual([]);
});

test.each(['kill', 'stop', 'freeze', 'power-off'])(
  'a broker is still down after %s, and can come back',
  async (action) => {
    const bench = await Bench.withCluster({ producer: { settings: { 'request.timeout.ms': '500' } } });
    await bench.send('a');
    await soon(() => isSettled(bench)).toBe(true);
    await bench.act(action, 0);
    await soon(async () => (await bench.partition()).leader).toBe(1);
    await bench.send('b');
    await soon(() => isSettled(bench)).toBe(true);
    const before = await likeness(bench);
    await bench.import(await bench.export());

    expect(await likeness(bench)).toEqual(before);
    await bench.act('start', 0);
    await soon(async () => (await bench.partition()).isr).toHaveLength(3);
    expect(await bench.values()).toEqual(['a', 'b']);
  },
);

test('a leader that was cut off still believes that it leads', async () => {
  const bench = await Bench.withCluster();
  await bench.run({ type: 'net.isolate', nodeId: 0 });
  const roles = async () => (await bench.partition()).logs.map(({ role }) => role);
  await soon(roles).toEqual(['leader', 'leader', 'follower']);
  const before = await likeness(bench);
  await bench.import(await bench.export());

  expect(await likeness(bench)).toEqual(before);
  await bench.run({ type: 'net.heal' });
  await soon(roles).toEqual(['follower', 'leader', 'follower']);
});

test('the controller keeps its node, its epoch and its state', async () => {
  const combined = await Bench.withCluster({
    combined: true,
    settings: { 'controller.quorum.fetch.timeout.ms': '100' },
  });
  await combined.act('stop', 0);
  await soon(async () => (await combined.state()).cluster.controller.id).toBe(1);
  await combined.act('start', 0);
  // With no controller, nobody hands out producer ids.
  const apart = await Bench.withCluster({ producer: { settings: { 'enable.idempotence': 'false' } } });
  await apart.act('kill', 100);
  for (const [bench, controller] of [
    [combined, { id: 1, epoch: 2 }],
    [apart, { id: -1, epoch: 1, state: 'killed' }],
  ] as const) {
    await bench.import(await bench.export());
    expect((await bench.state()).cluster.controller).toEqual(controller);
    await bench.send('written');
  }
});

test('what was not flushed in the original is lost to a power cut in the copy', async () => {
  const bench = await Bench.withCluster();
  await bench.send('a', 'b');
  await bench.import(await bench.export());
  for (const nodeId of [0, 1, 2]) await bench.act('power-off', nodeId);
  await Promise.all([0, 1, 2].map((nodeId) => bench.act('start', nodeId)));
  await soon(() => bench.call('listFindings')).toMatchObject([{ verdict: 'lost', count: 2 }]);
});

test('actors arrive with their code, sinks and offsets, and stay stopped, also after a restart', async () => {
  const partitioner = 'function partition() { return 0; }';
  const bench = await Bench.withCluster({ producer: { partitioner } });
  await bench.send('a', 'b', 'c');
  await bench.run(
    { type: 'consumer.save', consumer: { name: 'c', group: 'g', topics: ['t'], commit: 'after-work' } },
    { type: 'consumer.start', name: 'c' },
  );
  await soon(async () => (await bench.state()).groups[0]?.offsets).toMatchObject([{ offset: 3 }]);
  await soon(() => isSettled(bench)).toBe(true);
  const before = await likeness(bench);
  const path = await bench.export();

  const elsewhere = new Bench();
  await elsewhere.import(path);
  await soon(() => likeness(elsewhere)).toEqual(before);
  await elsewhere.workbench.close();
  const again = new Bench(elsewhere.dataDir);
  await again.call('openCluster');
  const { producers, consumers } = await again.state();
  expect([producers[0].spec.partitioner, consumers[0].state]).toEqual([partitioner, 'stopped']);
  expect(await again.call('listSinkRows', { group: 'g' })).toHaveLength(3);
});

test('a checkpoint takes the cluster back, on the same ports, and the later ones stay', async () => {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const { checkpointId } = await bench.call('saveCheckpoint', { name: 'one' });
  await bench.send('b');
  await bench.run({ type: 'topic.configure', topic: 't', settings: { 'retention.ms': '99999999' } });
  await bench.call('saveCheckpoint', { name: 'two' });
  await expect(bench.call('saveCheckpoint', { name: 'two' })).rejects.toThrow('already');
  expect(await bench.call('diffSnapshots', { before: { checkpointId }, after: 'now' })).toEqual(
    expect.arrayContaining([
      { aspect: 'high-watermark', subject: 't-0', detail: '', before: '1', after: '2' },
      { aspect: 'topic-setting', subject: 't', detail: 'retention.ms', before: null, after: '99999999' },
    ]),
  );
  const { bootstrapServers } = (await bench.state()).cluster;

  await bench.call('restoreCheckpoint', { checkpointId });
  expect(await bench.values()).toEqual(['a']);
  expect((await bench.state()).cluster.bootstrapServers).toBe(bootstrapServers);
  const [later] = await bench.call('listCheckpoints');
  await bench.call('restoreCheckpoint', { checkpointId: later.checkpointId });
  expect(await bench.values()).toEqual(['a', 'b']);
  expect(readdirSync(bench.dataDir).filter((name) => name.startsWith('cluster-'))).toEqual([]);
});

test('a cancelled export or import leaves nothing, and the next one works', async () => {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const path = await bench.export();
  const folder = scratch();
  for (const [method, file] of [
    ['exportSnapshot', { path: join(folder, 'x.zip') }],
    ['importSnapshot', { path }],
  ] as const) {
    const jobId = crypto.randomUUID();
    const cancelled = expect(bench.call(method, { file, jobId })).rejects.toThrow('Cancelled');
    while (!(await bench.call('getProgress', { jobId }))?.done) await new Promise(setImmediate);
    await bench.call('cancelJob', { jobId });
    await cancelled;
  }
  expect([readdirSync(folder), existsSync(join(bench.dataDir, 'cluster-2'))]).toEqual([[], false]);
  await bench.import(await bench.export());
  expect((await bench.state()).scopes.map(({ name }) => name)).toEqual(['local', 'local-2']);
});

test('an export replaces an earlier snapshot, but no other file', async () => {
  const bench = await Bench.withCluster();
  const path = await bench.export();
  await bench.call('exportSnapshot', { file: { path } });
  writeFileSync(path, 'my thesis');
  await expect(bench.call('exportSnapshot', { file: { path } })).rejects.toThrow('is not a snapshot');
  await expect(bench.call('exportSnapshot', { file: { path: join(path, 'x') } })).rejects.toThrow(
    'no such folder',
  );
});
