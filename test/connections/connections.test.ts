import { expect, onTestFinished, test, vi } from 'vitest';
import { Admin } from '../../src/main/client/admin/admin.ts';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { SERVED_APIS } from '../../src/main/cluster/requests/index.ts';
import { guardedDial } from '../../src/main/protocol/security/read-only.ts';
import { ScopeClient } from '../../src/main/workbench/clients.ts';
import { useEveryScreen } from './scenario.ts';
import { filesHolding, openBench } from './support.ts';

const READ_ONLY = 'This connection is read-only.';

/** A cluster of the workbench's own stands for the real one, and is reached through its sockets. */
async function connected() {
  const bench = openBench();
  const settings = { 'group.initial.rebalance.delay.ms': '0' };
  const local = bench.scope(await bench.scope().call('createCluster', { racks: ['a'], port: 0, settings }));
  const { bootstrapServers } = (await local.state()).cluster;
  return { ...bench, local, bootstrapServers, remote: await bench.connect({ bootstrapServers }) };
}

test('the topic, record, producer, consumer and group screens work on a connection', async () => {
  await useEveryScreen((await connected()).remote, 'orders');
});

test('a client that was let in while unlocked can change nothing once the lock is back', async () => {
  const { workbench, local, remote } = await connected();
  await local.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  const scope = workbench.scopes.get(remote.id);
  expect(() => new ScopeClient(scope, 'write', 'late')).toThrow(READ_ONLY);
  await remote.call('lockConnection', { locked: false });
  using client = new ScopeClient(scope, 'write', 'early');
  const { environment, settings } = client;
  const producer = new Producer(environment, settings);
  await client.run(producer.sendAndWait({ topic: 'orders', value: 'allowed' }));
  await remote.call('lockConnection', { locked: true });

  const member = new Consumer(environment, { ...settings, 'group.id': 'g' });
  member.subscribe(['orders', 'unborn']);
  for (const task of [
    producer.sendAndWait({ topic: 'orders', value: 'refused' }),
    new Admin(environment, settings).deleteTopics(['orders']),
    new Admin(environment, settings).alterGroupOffsets('g', [{ topic: 'orders', partition: 0, offset: 0 }]),
    member.poll(50_000),
  ])
    await expect(client.run(task)).rejects.toThrow(READ_ONLY);
  const { cluster, groups } = await local.state();
  expect(cluster.topics.filter(({ internal }) => !internal)).toMatchObject([
    { name: 'orders', partitions: [{ highWatermark: 1 }] },
  ]);
  expect(groups).toEqual([]);
});

test('only requests that read get past the lock', () => {
  const passed = [];
  const dial = guardedDial(
    { soon() {} },
    () => ({ send: ({ api }) => passed.push(api.name), close() {} }),
    () => true,
  );
  for (const api of SERVED_APIS) dial('broker:1', {}).send({ api, body: { keyType: 1 } });
  expect(passed.filter((name) => !/^List|Describe/.test(name))).toEqual([
    'Fetch',
    'Metadata',
    'OffsetFetch',
    'ApiVersions',
    'OffsetForLeaderEpoch',
  ]);
});

test('an unlocked connection still refuses faults, and what only a local cluster can show', async () => {
  const { remote } = await connected();
  await remote.call('lockConnection', { locked: false });
  for (const command of [
    { type: 'node.act', action: 'kill', nodeId: 0 },
    { type: 'consumer.crash', name: 'c' },
    { type: 'ledger.clear' },
  ])
    await expect(remote.run(command)).rejects.toThrow('takes no faults');
  await expect(remote.call('controlClock', { action: 'pause' })).rejects.toThrow('cannot show or do that');
  await expect(remote.call('listSegments', { topic: 't', partition: 0 })).rejects.toThrow(
    'cannot show or do that',
  );
});

test('the cluster is asked only while somebody looks', async () => {
  const { local, remote } = await connected();
  const { RemoteCluster } = await import('../../src/main/world/remote/remote-cluster.ts');
  const look = vi.spyOn(RemoteCluster.prototype, 'look');
  onTestFinished(() => look.mockRestore());
  await local.run({ type: 'topic.create', topic: 'orders' });
  await expect
    .poll(async () => (await remote.state()).cluster.topics, { timeout: 40_000, interval: 50 })
    .toHaveLength(1);
  await new Promise((resolve) => setTimeout(resolve, 4500));
  // The last reading of the state may have asked for one more.
  expect(look.mock.calls.length).toBeLessThanOrEqual(2);
});

test('the next launch has the connection and its producers, locked and not connected', async () => {
  const { remote, close, dataDir } = await connected();
  await remote.call('lockConnection', { locked: false });
  await remote.run({ type: 'producer.save', producer: { name: 'p', topic: 'orders' } });
  await close();
  const next = openBench(dataDir);
  const again = next.scope(remote.id);
  expect((await again.state()).scope).toMatchObject({
    name: 'real',
    phase: 'stopped',
    connection: { isLocked: true },
  });
  await next.scope().call('openCluster');
  await again.call('openConnection');
  expect((await again.state()).producers).toMatchObject([{ spec: { name: 'p' } }]);
  await again.call('deleteConnection');
  expect(filesHolding(dataDir, remote.id)).toEqual([]);
});

test.for([
  [{ mechanism: 'PLAIN', username: 'u' }, 'sends the password in clear'],
  [{ bootstrapServers: 'kafka://user:hunter2@127.0.0.1:1' }, 'host:port'],
  [{ tls: true, ca: 'not a certificate' }, 'The CA certificate cannot be read.'],
  [{ tls: true, certificate: '-----BEGIN PRIVATE KEY-----hunter2' }, 'must not hold a private key'],
])('%j is refused, and nothing is saved', async ([spec, message]) => {
  const { connect, answers, scope } = openBench();
  await expect(
    connect({ bootstrapServers: '127.0.0.1:1', ...spec }, { password: 'hunter2' }),
  ).rejects.toThrow(message);
  expect((await scope().state()).scopes).toEqual([]);
  expect(JSON.stringify(answers)).not.toContain('hunter2');
});

test('a password outlives a change of name, and is never taken along to another address', async () => {
  const { call } = openBench().scope();
  const spec = { name: 'real', bootstrapServers: '127.0.0.1:1', mechanism: 'SCRAM-SHA-256', username: 'u' };
  const id = await call('saveConnection', { spec, secrets: { password: 'hunter2' } });
  expect(await call('saveConnection', { id, spec: { ...spec, name: 'renamed' } })).toBe(id);
  await expect(
    call('saveConnection', { id, spec: { ...spec, bootstrapServers: '127.0.0.1:2' } }),
  ).rejects.toThrow('Give the password of u.');
});
