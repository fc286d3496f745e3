import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { valueOf } from '../../src/main/cli/failure.ts';
import { callRemote } from '../../src/main/web/remote.ts';
import { brokerlab, launch, serve } from '../support/serve.ts';
import { PATIENTLY } from './support.ts';

const QUICK_FENCING = { 'broker.session.timeout.ms': 3000, 'broker.heartbeat.interval.ms': 200 };

/** A cluster with the topic t, and a quicker way to look at it than a process each time. */
async function withTopic(topic, options) {
  const cluster = await serve(options);
  const call = async (method, input = {}) => valueOf(await callRemote(cluster.dataDir, method, input));
  const state = async () => (await call('getState')).cluster;
  await call('run', { type: 'topic.create', topic: 't', ...topic });
  return Object.assign(cluster, {
    state,
    run: (command) => call('run', command),
    partition: async () => (await state()).topics.find(({ name }) => name === 't').partitions[0],
  });
}

test('each action on a broker, a rack or the controller has been applied when the command returns', async () => {
  await using cluster = await withTopic({}, { racks: 'a,b,b', settings: QUICK_FENCING });
  const states = async () => (await cluster.state()).brokers.map(({ state }) => state);
  const after = {
    stop: 'stopped',
    kill: 'killed',
    'power-off': 'powered-off',
    freeze: 'frozen',
    wipe: 'killed',
  };
  for (const [action, state] of Object.entries(after)) {
    expect(await cluster.cli('broker', action, 1)).toBe('');
    expect(await states()).toEqual(['running', state, 'running']);
    await cluster.cli('broker', 'start', 1);
    expect(await states()).toEqual(['running', 'running', 'running']);
  }
  await cluster.cli('rack', 'kill', 'b');
  expect(await states()).toEqual(['running', 'killed', 'killed']);
  await cluster.cli('broker', 'kill', 100);
  expect((await cluster.status()).controller.id).toBe(-1);
  expect(await cluster.cli('status')).toMatch(/Controller +none.*\n2 +b +127\S+ +killed/s);
});

test('faults are set, listed and cleared', async () => {
  await using cluster = await withTopic();
  for (const command of [
    'broker fill-disk 2',
    'net isolate 0',
    'net stall 1',
    'net cut outside 2 --one-way',
    'net delay 1 2 250',
    'request drop Produce --response --count 2 --client app',
    'request fail OffsetCommit not-coordinator --broker 1',
  ]) {
    await cluster.cli(...command.split(' '));
  }
  expect((await cluster.status()).faults).toMatchObject([
    { type: 'disk.fill', nodeId: 2 },
    { type: 'net.isolate', nodeId: 0 },
    { type: 'net.stall', nodeId: 1 },
    { type: 'net.cut', from: 'outside', to: 2, bothWays: false },
    { type: 'net.delay', from: 1, to: 2, delayMs: 250, bothWays: true },
    { type: 'request.drop', api: 'Produce', lose: 'response', count: 2, clientId: 'app' },
    { type: 'request.fail', api: 'OffsetCommit', errorCode: 16, count: 1, nodeId: 1 },
  ]);
  expect(await cluster.cli('faults')).toMatch(/^\d+ +Broker 0 is isolated$/m);

  await cluster.cli('net', 'heal');
  const left = JSON.parse(await cluster.cli('faults', 'list', '--json'));
  expect(left).toMatchObject([{ type: 'disk.fill' }]);
  await cluster.cli('faults', 'clear', left[0].id);
  expect(await cluster.cli('faults')).toBe('No faults.\n');
});

test('a partition moves to a new broker, changes its leader and its replicas, and the broker goes', async () => {
  await using cluster = await withTopic({ replicationFactor: 2 });
  const becomes = (fields) => expect.poll(cluster.partition, PATIENTLY).toMatchObject(fields);
  await cluster.cli('broker', 'add', 'd');
  await cluster.cli('partition', 'reassign', 't', 0, '3,0');
  await becomes({ replicas: [3, 0], addingReplicas: [] });
  await cluster.cli('partition', 'reassign', 't', 0, '0,3');
  await cluster.cli('partition', 'elect', 't');
  await becomes({ leader: 0 });
  await cluster.cli('partition', 'replicate', 't', 3);
  await becomes({ isr: { length: 3 } });
  await cluster.cli('broker', 'remove', 3);
  expect((await cluster.state()).brokers.map(({ id }) => id)).toEqual([0, 1, 2]);
  expect((await cluster.partition()).replicas.toSorted()).toEqual([0, 1, 2]);
});

test('a replica that was damaged on disk is rebuilt from the leader', async () => {
  await using cluster = await withTopic({}, { settings: QUICK_FENCING });
  await cluster.run({ type: 'producer.save', producer: { name: 'p', topic: 't' } });
  for (const value of ['first', 'second', 'third'])
    await cluster.run({ type: 'producer.send', name: 'p', record: { value } });
  const replica = async () => (await cluster.partition()).logs.find(({ brokerId }) => brokerId === 1);
  await cluster.cli('broker', 'kill', 1);
  const segment = join(cluster.dataDir, 'cluster/broker-1/t-0/00000000000000000000.log');
  writeFileSync(segment, readFileSync(segment, 'latin1').replace('first', 'worst'), 'latin1');
  await cluster.cli('broker', 'start', 1);
  await expect.poll(replica, PATIENTLY).toMatchObject({ damage: expect.stringContaining('.log') });
  expect(await cluster.cli('status')).toMatch(/^t-0 +1 .*00000000000000000000\.log/m);

  await cluster.cli('partition', 'rebuild', 't', 0, 1);
  await expect.poll(replica, PATIENTLY).toMatchObject({ role: 'follower', logEndOffset: 3 });
});

test('the ledger reports a record that only a dead leader had', async () => {
  await using cluster = await withTopic({}, { settings: QUICK_FENCING });
  expect(JSON.parse(await cluster.cli('ledger', '--json')).findings).toEqual([]);
  const { leader, replicas } = await cluster.partition();
  await cluster.run({ type: 'producer.save', producer: { name: 'p', topic: 't', settings: { acks: '1' } } });
  for (const id of replicas) if (id !== leader) await cluster.cli('net', 'stall', id);
  await cluster.run({ type: 'producer.send', name: 'p', record: { value: 'v' } });
  await cluster.cli('broker', 'kill', leader);
  await cluster.cli('net', 'heal');
  await expect
    .poll(async () => (await cluster.partition()).leader, PATIENTLY)
    .toBeOneOf(replicas.filter((id) => id !== leader));
  await cluster.cli('broker', 'start', leader);

  await expect
    .poll(async () => JSON.parse(await cluster.cli('ledger', '--json')).findings, PATIENTLY)
    .toMatchObject([{ verdict: 'lost', topic: 't', partition: 0, count: 1, inferred: false }]);
  expect(await cluster.cli('ledger')).toMatch(/^1 lost in t-0, offset 0, producer p\n {2}.*acks=1/m);
});

test('a mistake gets one line that names it, and a closed pipe gets none', async () => {
  await using cluster = await withTopic();
  for (const [command, cause] of [
    ['broker kill 7', /7/],
    ['broker kill one', /whole number/],
    ['rack stop z', /z/],
    ['request drop Prodcue', /Prodcue/],
    ['request fail Produce OOPS', /Kafka's errors/],
    ['faults clear 9', /9/],
    ['partition reassign missing 0 1', /missing/],
    ['partition rebuild missing 0 1', /missing/],
    ['compose --port 99999', /^error: The first port must be/],
    ['stats', /unknown command 'stats'/],
  ]) {
    const { code, stdout, stderr } = await cluster.tryCli(...command.split(' '));
    expect([command, code, stdout]).toEqual([command, 1, '']);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
    expect(stderr).not.toContain('error of its own');
  }

  const { child, ended } = launch(['status', '--json', '--data', cluster.dataDir]);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('help needs no cluster, by either way of asking', async () => {
  const [flag, command] = await Promise.all([brokerlab(['net', '--help']), brokerlab(['help', 'net'])]);
  expect(flag).toMatchObject({ code: 0, stdout: expect.stringContaining('isolate') });
  expect(command).toEqual(flag);
});
