import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { toPromise } from '../../src/main/runtime/task.ts';
import { texts, valuesOf } from '../client/bench.ts';
import { openBench } from '../connections/support.ts';
import { liveBench } from '../kafka/clients/live-bench.ts';
import { serve } from '../support/serve.ts';

const soon = (read) => expect.poll(read, { timeout: 30_000 });

async function withCluster(bench, name: string) {
  await bench.scope().call('createCluster', { name, racks: ['a'], port: 0 });
  const { scope, cluster } = await bench.scope().state();
  return { id: scope.id, bootstrap: cluster.bootstrapServers };
}

test('a mirror goes on at the next launch, unasked, and repeats nothing', { timeout: 60_000 }, async () => {
  const first = openBench();
  const [from, to] = [await withCluster(first, 'a'), await withCluster(first, 'b')];
  using source = liveBench(from.bootstrap, 't');
  using target = liveBench(to.bootstrap, 't');
  const copied = async () => valuesOf(await toPromise(target.read()));
  await toPromise(source.topic());
  await toPromise(source.write(texts(0, 5)));
  const spec = { from: from.id, to: to.id, identity: true };
  await first.scope().call('createMirror', spec);
  await expect(first.scope().call('createMirror', spec)).rejects.toThrow(
    'Another mirror joins those clusters',
  );
  await soon(copied).toEqual(texts(0, 5));
  await first.close();

  await openBench(first.dataDir).workbench.clusters.resume();
  await toPromise(source.write(texts(5, 10)));
  await soon(copied).toEqual(texts(0, 10));
});

test(
  'nothing is written to a locked connection, and a copy can be cancelled',
  { timeout: 60_000 },
  async () => {
    await using real = await serve({ brokers: 1 });
    const bench = openBench();
    const { call } = bench.scope();
    const from = await withCluster(bench, 'a');
    const remote = await bench.connect({ bootstrapServers: real.bootstrap });
    using source = liveBench(from.bootstrap, 't');
    using target = liveBench(real.bootstrap, 'source.t');
    await toPromise(source.topic());
    const ends = { from: from.id, to: remote.id };
    await expect(call('createMirror', ends)).rejects.toThrow('read-only');
    await expect(call('copyTopics', { ...ends, topics: ['t'] })).rejects.toThrow('read-only');
    expect(await call('previewCopy', { ...ends, topics: ['t'] })).toMatchObject({
      topics: [{ action: 'create' }],
    });
    expect([await call('listMirrors'), (await real.status()).topics]).toEqual([[], []]);

    await remote.call('lockConnection', { locked: false });
    await call('createMirror', ends);
    await remote.call('lockConnection', { locked: true });
    await toPromise(source.write(['held']));
    await soon(() => call('listMirrors')).toMatchObject([
      { state: 'waiting', problem: expect.stringContaining('read-only') },
    ]);
    expect(await toPromise(target.read())).toEqual([]);
    await remote.call('lockConnection', { locked: false });
    await soon(async () => valuesOf(await toPromise(target.read()))).toEqual(['held']);

    const jobId = randomUUID();
    await bench.scope(from.id).run({ type: 'request.fail', api: 'Fetch', errorCode: 6, count: 1000 });
    const copying = call('copyTopics', { ...ends, topics: ['t'], groups: false, jobId });
    await soon(() => call('getProgress', { jobId })).toEqual({ done: 0, total: 1 });
    await call('cancelJob', { jobId });
    await expect(copying).rejects.toThrow('Cancelled. On the target, these topics may be incomplete: t.');
  },
);

test.each(['from', 'to'])(
  'a mirror does not take up with a cluster that gets the id of its deleted "%s"',
  async (end) => {
    const bench = openBench();
    const ends = { from: (await withCluster(bench, 'a')).id, to: (await withCluster(bench, 'b')).id };
    await bench.scope().call('createMirror', ends);
    await bench.scope(ends[end]).call('deleteCluster');
    expect((await withCluster(bench, 'stranger')).id).toBe(ends[end]);
    expect(await bench.scope().call('listMirrors')).toMatchObject([{ state: 'stopped' }]);
    await bench.close();
    expect(await openBench(bench.dataDir).scope().call('listMirrors')).toMatchObject([{ state: 'stopped' }]);
  },
  60_000,
);

test('a mirror misses nothing of a source that went back to a checkpoint and grew again', async () => {
  const bench = openBench();
  const { call } = bench.scope();
  const [from, to] = [await withCluster(bench, 'a'), await withCluster(bench, 'b')];
  using source = liveBench(from.bootstrap, 't');
  using target = liveBench(to.bootstrap, 't');
  const copied = async () => valuesOf(await toPromise(target.read()));
  await toPromise(source.topic());
  const { checkpointId } = await bench.scope(from.id).call('saveCheckpoint', { name: 'empty' });
  await toPromise(source.write(texts(0, 3)));
  const id = await call('createMirror', { from: from.id, to: to.id, identity: true });
  await soon(copied).toEqual(texts(0, 3));
  await call('stopMirror', { id });

  await bench.scope(from.id).call('restoreCheckpoint', { checkpointId });
  await toPromise(source.write(texts(3, 8)));
  await call('startMirror', { id });
  await soon(copied).toContain('7');
  expect(await copied()).toEqual(texts(0, 8));

  await call('stopMirror', { id });
  await toPromise(source.write(texts(8, 9)));
  await call('startMirror', { id });
  await soon(copied).toEqual(texts(0, 9));
}, 90_000);

test.each(['from', 'to'])(
  'a running mirror misses nothing when its "%s" goes back to a checkpoint',
  async (end) => {
    const bench = openBench();
    const both = { from: await withCluster(bench, 'a'), to: await withCluster(bench, 'b') };
    using source = liveBench(both.from.bootstrap, 't');
    using target = liveBench(both.to.bootstrap, 't');
    const copied = async () => [...new Set(valuesOf(await toPromise(target.read())))].sort();
    await toPromise(source.topic());
    await bench.scope().call('createMirror', { from: both.from.id, to: both.to.id, identity: true });
    const { call } = bench.scope(both[end].id);
    const { checkpointId } = await call('saveCheckpoint', { name: 'empty' });
    await toPromise(source.write(texts(0, 3)));
    await soon(copied).toEqual(texts(0, 3));
    await call('restoreCheckpoint', { checkpointId });
    await toPromise(source.write(texts(3, 8)));
    await soon(copied).toEqual(texts(0, 8));
  },
  90_000,
);
