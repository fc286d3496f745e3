import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { valueOf } from '../../src/main/cli/failure.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { applyDelta } from '../../src/shared/delta.ts';
import { freeName } from '../../src/shared/free-name.ts';
import { brokerlab } from '../support/serve.ts';
import { scratch, takenPort } from './support.ts';

const SPEC = { racks: ['a', 'b', 'c'], port: 0 };

function open(dataDir = scratch()) {
  const workbench = new Workbench(dataDir);
  // A test may have closed it already.
  onTestFinished(() => workbench.close().catch(() => {}));
  const call = async (method, input = {}, scope = undefined) =>
    valueOf(await workbench.call(method, input, scope));
  return { workbench, call, dataDir };
}

const filesIn = (folder) =>
  readdirSync(folder).filter((name) => !['brokerlab.lock', 'clusters.json'].includes(name));

test('a watcher sees an empty folder, then the cluster, then its changes', async () => {
  const { workbench, call } = open();
  let [seen, state] = [0, undefined];
  const look = async () => {
    const { revision, delta } = await workbench.scopes.states(undefined).next({ seen, now: false });
    [seen, state] = [revision, applyDelta(state, delta)];
  };
  await look();
  expect(state).toMatchObject({ phase: 'empty', scopes: [] });
  await call('createCluster', SPEC);
  await call('run', { type: 'node.act', action: 'kill', nodeId: 1 });
  while (state.cluster?.brokers[1].state !== 'killed') await look();
  expect(state.phase).toBe('open');
});

test('of two creations of one name at once, the second is refused and harms nothing', async () => {
  const { workbench, call } = open();
  const outcomes = await Promise.all([1, 2].map(() => workbench.call('createCluster', SPEC)));
  expect(outcomes).toMatchObject([
    { ok: true },
    { failure: { message: expect.stringContaining('already') } },
  ]);
  await call('run', { type: 'topic.create', topic: 't' });
});

test('a failed creation names its cause and leaves nothing in the way of the next', async () => {
  const { call, dataDir } = open();
  const { port, free } = await takenPort();
  await expect(call('createCluster', { racks: ['a'], port })).rejects.toThrow(String(port));
  await expect(call('createCluster', { ...SPEC, settings: { 'num.partitions': 'x' } })).rejects.toThrow(
    'num.partitions',
  );
  expect(filesIn(dataDir)).toEqual([]);
  expect((await call('getState')).phase).toBe('empty');
  await free();
  await call('createCluster', { racks: ['a'], port });
});

test('a cluster whose port is taken stays whole, and opens at the next try', async () => {
  const first = open();
  await first.call('createCluster', SPEC);
  await first.call('run', { type: 'topic.create', topic: 'kept' });
  const { brokers } = (await first.call('getState')).cluster;
  await first.workbench.close();

  const { port, free } = await takenPort(Number(brokers[2].address.split(':')[1]));
  const { call } = open(first.dataDir);
  await expect(call('openCluster')).rejects.toThrow(String(port));
  expect((await call('getState')).phase).toBe('failed');
  await free();
  await call('openCluster');
  expect((await call('getState')).cluster.topics.map(({ name }) => name)).toContain('kept');
});

test('deleting a cluster removes only its own files, and answers the calls that were waiting on it', async () => {
  const { workbench, call, dataDir } = open();
  writeFileSync(join(dataDir, 'notes.txt'), 'mine');
  await call('createCluster', SPEC);
  await call('run', { type: 'topic.create', topic: 't' });
  await call('run', { type: 'producer.save', producer: { name: 'p', topic: 't' } });
  await call('run', { type: 'net.cut', from: 'clients', to: 0 });
  for (const nodeId of [1, 2]) await call('run', { type: 'node.act', action: 'freeze', nodeId });
  const send = workbench.call('run', { type: 'producer.send', name: 'p', record: { value: 'v' } });

  await call('deleteCluster');
  expect((await send).ok).toBe(false);
  expect(filesIn(dataDir)).toEqual(['notes.txt']);
  await call('createCluster', SPEC);
  expect((await call('getState')).cluster.topics).toEqual([]);
});

test("somebody else's folder named cluster is neither used nor deleted", async () => {
  const dataDir = scratch();
  mkdirSync(join(dataDir, 'cluster'));
  writeFileSync(join(dataDir, 'cluster/thesis.txt'), 'mine');
  const { call } = open(dataDir);
  await expect(call('createCluster', SPEC)).rejects.toThrow('holds files but no cluster.sqlite');
  await expect(call('deleteCluster')).rejects.toThrow('No cluster');
  expect(readdirSync(join(dataDir, 'cluster'))).toEqual(['thesis.txt']);
});

test('what a crash left of a creation or a deletion counts as no cluster', async () => {
  const dataDir = scratch();
  mkdirSync(join(dataDir, 'cluster'));
  for (const name of ['unfinished.brokerlab', 'cluster.sqlite'])
    writeFileSync(join(dataDir, 'cluster', name), 'torn');
  const { call } = open(dataDir);
  expect((await call('getState')).phase).toBe('empty');
  await call('createCluster', SPEC);
});

test('a cluster whose port is taken moves to the free ones that are offered, and stays there', async () => {
  const first = open();
  await first.call('createCluster', SPEC);
  await first.call('run', { type: 'topic.create', topic: 'kept' });
  const { brokers } = (await first.call('getState')).cluster;
  await first.workbench.close();

  const { port } = await takenPort(Number(brokers[1].address.split(':')[1]));
  const second = open(first.dataDir);
  await second.workbench.call('openCluster', {});
  expect((await second.call('getState')).failure.takenPort).toBe(port);
  const free = await second.call('findFreePorts');
  await second.call('openCluster', { port: free });
  await second.workbench.close();

  const { call } = open(first.dataDir);
  await call('openCluster');
  const { cluster } = await call('getState');
  expect(cluster.bootstrapServers).toBe([0, 1, 2].map((id) => `127.0.0.1:${free + id}`).join());
  expect(cluster.topics[0].name).toBe('kept');
});

test('named clusters keep their own actors, and those that ran come back with the current one', async () => {
  const first = open();
  const ids = {};
  for (const name of ['running', 'stopped', 'current']) {
    ids[name] = await first.call('createCluster', { name, racks: ['a'], port: 0 });
    await first.call('run', { type: 'producer.save', producer: { name: `of-${name}`, topic: 't' } });
  }
  await first.call('closeCluster', {}, ids.stopped);
  await first.call('renameCluster', { name: '订单 / "test"' }, ids.running);
  await expect(first.call('renameCluster', { name: 'current' }, ids.running)).rejects.toThrow('already');
  await first.call('setPreferences', { language: 'zh' });
  await first.workbench.close();

  const { workbench, call } = open(first.dataDir);
  await workbench.clusters.resume();
  const state = await call('getState');
  expect(state.scopes.map(({ name, phase }) => [name, phase])).toEqual([
    ['订单 / "test"', 'open'],
    ['stopped', 'stopped'],
    ['current', 'open'],
  ]);
  expect(state.preferences).toEqual({ theme: 'system', language: 'zh' });
  expect(state.producers.map(({ spec }) => spec.name)).toEqual(['of-current']);
  expect((await call('getState', {}, ids.running)).producers[0].spec.name).toBe('of-running');
});

async function twoRunningClusters() {
  const { workbench, call, dataDir } = open();
  const otherId = await call('createCluster', { name: 'other', racks: ['a'], port: 0 });
  await call('createCluster', { racks: ['a'], port: 0 });
  const snapshot = join(scratch(), 'local.zip');
  await call('exportSnapshot', { file: { path: snapshot } });
  const { address } = (await call('getState', {}, otherId)).cluster.brokers[0];
  await workbench.close();
  return { dataDir, snapshot, otherPort: Number(address.split(':')[1]) };
}

async function phasesAtLaunch(dataDir, options = {}) {
  const { workbench, call } = open(dataDir);
  await workbench.clusters.resume(options);
  const { scopes } = await call('getState');
  await workbench.close();
  return Object.fromEntries(scopes.map(({ name, phase }) => [name, phase]));
}

test('a cluster that ran comes back at every launch, even after one at which it could not', async () => {
  const { dataDir, otherPort } = await twoRunningClusters();
  expect(await phasesAtLaunch(dataDir)).toEqual({ other: 'open', local: 'open' });
  const { free } = await takenPort(otherPort);
  expect(await phasesAtLaunch(dataDir)).toEqual({ other: 'failed', local: 'open' });
  await free();
  expect(await phasesAtLaunch(dataDir)).toEqual({ other: 'open', local: 'open' });
});

test('an import while the app is closed forgets no cluster that ran', async () => {
  const { dataDir, snapshot } = await twoRunningClusters();
  const { code } = await brokerlab(['snapshot', 'import', snapshot], { env: { BROKERLAB_DATA: dataDir } });
  expect(code).toBe(0);
  expect(await phasesAtLaunch(dataDir, { port: 0 })).toEqual({
    other: 'open',
    local: 'open',
    'local-2': 'open',
  });
});

test('a free name is no longer than a name may be, and splits no character', () => {
  const long = `${'a'.repeat(61)}😀b`;
  expect(freeName(long, [])).toBe(long);
  expect(freeName(long, [long])).toBe(`${'a'.repeat(61)}-2`);
  expect(freeName('local', ['local', 'local-2'])).toBe('local-3');
});

test('a command for a cluster that is gone never reaches another', async () => {
  const { call } = open();
  await call('createCluster', { ...SPEC, name: 'kept' });
  const gone = await call('createCluster', { ...SPEC, name: 'gone' });
  await call('deleteCluster', {}, gone);
  await expect(call('deleteCluster', {}, gone)).rejects.toThrow('no longer');
  await expect(call('run', { type: 'net.heal' }, gone)).rejects.toThrow('no longer');
  expect((await call('getState')).scope.name).toBe('kept');
});

test.for([
  ['lab-progress.json', 'getLabProgress'],
  ['mirrors.json', 'listMirrors'],
])('once a damaged %s is moved away, its feature works with no restart', async ([file, method]) => {
  const { call, dataDir } = open();
  writeFileSync(join(dataDir, file), '{');
  await expect(call(method)).rejects.toThrow('Repair it or move it away.');
  rmSync(join(dataDir, file));
  await expect(call(method)).resolves.toBeDefined();
});

test("a cluster cannot take a connection's name, which would keep that one from being edited", async () => {
  const { call } = open();
  const spec = { name: 'staging', bootstrapServers: `127.0.0.1:${(await takenPort()).port}` };
  const id = await call('saveConnection', { spec });
  const refusal = 'There is a cluster named staging already.';
  await expect(call('createCluster', { ...SPEC, name: 'staging' })).rejects.toThrow(refusal);
  const cluster = await call('createCluster', SPEC);
  await expect(call('renameCluster', { name: 'staging' }, cluster)).rejects.toThrow(refusal);
  await expect(call('saveConnection', { id, spec })).resolves.toBe(id);
});
