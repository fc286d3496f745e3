import { setTimeout as sleep } from 'node:timers/promises';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { valueOf } from '../../src/main/cli/failure.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { scratch } from './support.ts';

const SEND = { type: 'producer.send', name: 'p', record: { value: 'v' } };

async function paused(settings = {}) {
  const workbench = new Workbench(scratch());
  // A test may have closed it already.
  onTestFinished(() => workbench.close().catch(() => {}));
  const call = async (method, input = {}) => valueOf(await workbench.call(method, input));
  await call('createCluster', { racks: ['a', 'b', 'c'], port: 0, settings });
  const control = (action, more = {}) => call('controlClock', { action, ...more });
  const run = (command) => call('run', command);
  await control('pause');
  await run({ type: 'topic.create', topic: 't' });
  await run({ type: 'producer.save', producer: { name: 'p', topic: 't' } });
  return { workbench, call, control, run, state: () => call('getState') };
}

test('a paused cluster stands still, fences nobody, and can be set up, read and broken', async () => {
  const { call, run, state } = await paused({
    'broker.session.timeout.ms': '500',
    'broker.heartbeat.interval.ms': '50',
  });
  const { clock } = await state();
  await run({ type: 'node.act', action: 'kill', nodeId: 1 });
  await sleep(700);
  const later = await state();
  expect(later.clock).toEqual(clock);
  expect(later.cluster.brokers.map(({ state, fenced }) => [state, fenced])).toEqual([
    ['running', false],
    ['killed', false],
    ['running', false],
  ]);
  expect((await call('listEvents', { limit: 1 }))[0].text.en).toBe('Broker 1 was killed.');
});

test('a send waits for the clock, and steps carry it through', async () => {
  const { control, run, state } = await paused();
  const receipt = run(SEND);
  await expect.poll(async () => (await state()).clock.waitingCommands).toBe(1);
  const seen = new Set();
  while ((await state()).clock.waitingCommands > 0) {
    await control('step');
    for (const { api, kind } of (await state()).traffic.messages) seen.add(`${api} ${kind}`);
  }
  expect(await receipt).toMatchObject({ offset: 0 });
  expect([...seen]).toEqual(
    expect.arrayContaining(['Produce request', 'ReplicaFetch response', 'Produce response']),
  );
  expect((await state()).clock.paused).toBe(true);
});

test('a slowed clock falls behind the machine’s, and a live one never runs ahead of it', async () => {
  const { control, state } = await paused();
  await control('speed', { speed: 0.01 });
  const [startMs, { clock }] = [performance.now(), await state()];
  await control('resume');
  await sleep(100);
  const passedMs = (await state()).clock.nowMs - clock.nowMs;
  expect(passedMs).toBeGreaterThan(0);
  expect(passedMs).toBeLessThanOrEqual((performance.now() - startMs) / 100);
  await expect(control('speed', { speed: 4 })).rejects.toThrow(/simulated/);
});

test('an outside client resumes the clock, holds it at real time, and is shown by its id', async () => {
  const { control, state } = await paused();
  const brokers = (await state()).cluster.bootstrapServers.split(',');
  const kafka = new Kafka({ brokers, clientId: 'shop', logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  await producer.send({ topic: 't', messages: [{ value: 'v' }] });
  expect(await state()).toMatchObject({
    clock: { paused: false, speed: 1, heldBy: 'outside-client' },
    traffic: { outsideClients: [{ clientId: 'shop', connected: true, producesTo: ['t'] }] },
  });
  await expect(control('pause')).rejects.toThrow(/outside client is connected/);

  await producer.disconnect();
  await expect.poll(async () => (await state()).clock.heldBy, { timeout: 30_000 }).toBeNull();
  await control('pause');
  expect((await state()).traffic.outsideClients).toMatchObject([{ clientId: 'shop', connected: false }]);
});

test('a paused cluster closes, and answers the commands that waited', async () => {
  const { workbench, run, state } = await paused();
  const sent = Promise.allSettled([run(SEND)]);
  await expect.poll(async () => (await state()).clock.waitingCommands).toBe(1);
  await workbench.close();
  expect(await sent).toHaveLength(1);
});
