import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Bench, soon } from '../snapshot/support.ts';
import { scratch } from './support.ts';

beforeEach(() => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  return () => logged.mockRestore();
});

const fail = () => {
  throw new Error('A bug.');
};

async function twoClusters() {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const other = await bench.call('createCluster', { name: 'other', racks: ['a'], port: 0 });
  return { bench, other, engine: bench.workbench.clusters.get('cluster').engine };
}

test('an event that throws stops its own cluster alone, which opens again on its ports with its records', async () => {
  const { bench, other, engine } = await twoClusters();
  const { bootstrapServers } = engine.cluster;
  engine.changed.listen(fail);
  await bench.call('run', { type: 'net.heal' }, 'cluster');
  await soon(async () => (await bench.state('cluster')).failure?.message).toMatch(
    /stopped by an error.*A bug/,
  );

  await bench.call('run', { type: 'topic.create', topic: 'u' }, other);
  await bench.call('openCluster', {}, 'cluster');
  expect((await bench.state()).cluster.bootstrapServers).toBe(bootstrapServers);
  await bench.send('b');
  expect(await bench.values()).toEqual(['a', 'b']);
});

test('a state that cannot be read is published as a failure', async () => {
  const { bench, engine } = await twoClusters();
  vi.spyOn(engine, 'state').mockImplementation(fail);
  const { delta } = await bench.workbench.scopes.states('cluster').next({ seen: 0, now: false });
  expect(delta).toMatchObject({
    is: { phase: 'failed', failure: { message: expect.stringContaining('A bug') } },
  });
});

test.each(['clusters.json', 'preferences.json', 'connections.json'])(
  'a damaged %s is set aside, and the clusters open',
  async (name) => {
    const first = await Bench.withCluster();
    await first.send('a');
    await first.workbench.close();
    writeFileSync(join(first.dataDir, name), '{"theme": \0');
    const bench = new Bench(first.dataDir);
    await bench.workbench.clusters.resume();
    expect(await bench.values()).toEqual(['a']);
    expect(readdirSync(bench.dataDir).filter((each) => each.endsWith('.damaged'))).toEqual([
      expect.stringContaining(name),
    ]);
  },
);

test.skipIf(process.platform === 'win32')(
  "records are their owner's alone, in a data folder that others can read",
  async () => {
    const dataDir = scratch();
    chmodSync(dataDir, 0o755);
    const bench = new Bench(dataDir);
    await bench.call('createCluster', { racks: ['a'], port: 0 });
    await bench.export();
    for (const name of ['cluster', 'transfers.brokerlab'])
      expect(statSync(join(dataDir, name)).mode & 0o777).toBe(0o700);
  },
);
