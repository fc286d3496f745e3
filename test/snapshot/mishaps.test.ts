import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Bench, soon } from './support.ts';

const write = (bench: Bench, topic: string) =>
  bench.run(
    { type: 'topic.create', topic, replicas: [[0, 1, 2]] },
    { type: 'producer.save', producer: { name: 'p', topic } },
    { type: 'producer.send', name: 'p', record: { value: topic } },
  );

test('a snapshot holds topics with odd names, also those that wait to be removed', async () => {
  const bench = await Bench.withCluster();
  const kept = ['Orders', 'orders', 'x'.repeat(249), '...'];
  const deleted = ['.hidden', '-dash', 'ORDERS', 'y'.repeat(249)];
  for (const topic of [...kept, ...deleted]) await write(bench, topic);
  for (const topic of deleted) await bench.run({ type: 'topic.delete', topic });
  await bench.import(await bench.export());
  await bench.import(await bench.export());
  for (const topic of kept)
    await soon(() => bench.call('browseRecords', { topic, partition: 0, limit: 9 })).toMatchObject({
      records: [{ value: { data: topic } }],
    });
});

test("going back to a checkpoint spares a new cluster that has taken a deleted one's folder", async () => {
  const bench = await Bench.withCluster();
  const { clusters } = bench.workbench;
  const replacing = clusters.replace(clusters.get('cluster'), async () => {
    await bench.call('deleteCluster');
    expect(await bench.call('createCluster', { name: 'new', racks: ['a'], port: 0 })).toBe('cluster');
  });
  await expect(replacing).rejects.toThrow('no longer there');
  expect(existsSync(join(bench.dataDir, 'cluster', 'cluster.sqlite'))).toBe(true);
});

test('the checkpoints outlast a going back that fails halfway', async () => {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const { checkpointId } = await bench.call('saveCheckpoint', { name: 'one' });
  // As on Windows, when another program has one of the files open.
  vi.spyOn(bench.workbench.clusters.get('cluster').folder, 'delete').mockImplementation(() => {
    throw new Error('EBUSY');
  });
  await expect(bench.call('restoreCheckpoint', { checkpointId })).rejects.toThrow();
  await bench.workbench.close();
  const next = new Bench(bench.dataDir);
  expect(await next.call('listCheckpoints', {}, 'cluster-2')).toMatchObject([{ name: 'one' }]);
});

test('a cluster whose metadata cannot be read goes back to a checkpoint', async () => {
  const bench = await Bench.withCluster();
  await write(bench, 'kept');
  const { checkpointId } = await bench.call('saveCheckpoint', { name: 'one' });
  await bench.call('closeCluster');
  writeFileSync(join(bench.dataDir, 'cluster', 'cluster.sqlite'), 'damaged'.repeat(1000));
  await expect(bench.call('openCluster')).rejects.toThrow();
  await bench.call('restoreCheckpoint', { checkpointId });
  await soon(() => bench.call('browseRecords', { topic: 'kept', partition: 0, limit: 9 })).toMatchObject({
    records: [{ value: { data: 'kept' } }],
  });
});
