import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_RESTARTS } from '../../src/main/desktop/engine.ts';
import { RESTART_NOTICE } from '../../src/shared/wire.ts';
import { brokerlab } from '../support/serve.ts';
import { launchShell } from './desktop-shell.ts';

const notices = ({ window }) =>
  window.webContents.send.mock.calls.filter(([, text]) => text === RESTART_NOTICE);

test('a worker that dies under load comes back on its ports, with its lock and every acknowledged record', async () => {
  const shell = await launchShell();
  const { ask, workers, dataDir } = shell;
  await ask('createCluster', { racks: ['a', 'b', 'c'], port: 0 });
  await ask('run', { type: 'topic.create', topic: 't' });
  const { bootstrapServers } = (await ask('getState')).value.cluster;
  await ask('run', { type: 'net.delay', from: 1, to: 2, delayMs: 1 });
  const kafka = new Kafka({ brokers: bootstrapServers.split(','), logLevel: logLevel.NOTHING });
  const producer = kafka.producer({
    createPartitioner: Partitioners.DefaultPartitioner,
    retry: { retries: 20 },
  });
  await producer.connect();
  onTestFinished(() => producer.disconnect());

  const sent = Array.from({ length: 60 }, (_, number) => `record ${number}`);
  for (const value of sent) {
    if (value === 'record 30') void workers[0].terminate();
    await producer.send({ topic: 't', messages: [{ value }] });
  }

  expect(notices(shell)).toHaveLength(1);
  const { cluster, ledger } = (await ask('getState')).value;
  expect([cluster.bootstrapServers, cluster.faults, ledger.verdicts.lost]).toEqual([bootstrapServers, [], 0]);
  const { records } = (await ask('browseRecords', { topic: 't', partition: 0, from: 'earliest', limit: 100 }))
    .value;
  expect([...new Set(records.map(({ value }) => value.data))]).toEqual(sent);
  expect((await brokerlab(['status', '--data', dataDir])).code).toBe(0);
  expect((await brokerlab(['serve', '--data', dataDir, '--port', 0])).stderr).toContain('in use by another');
});

test('a worker that keeps dying ends the app with the reason, and is not started again', async () => {
  const shell = await launchShell();
  const { workers, exited, dialog, dataDir } = shell;
  for (let death = 0; death <= MAX_RESTARTS; death++) {
    await shell.ask('getState');
    await workers[death].terminate();
  }
  expect(await exited).toBe(1);
  expect(dialog.showErrorBox.mock.calls).toEqual([[expect.any(String), expect.stringContaining(dataDir)]]);
  expect([workers.length, notices(shell).length]).toEqual([MAX_RESTARTS + 1, MAX_RESTARTS]);
});

test('a worker that dies while the app quits is left dead', async () => {
  const { app, workers, exited } = await launchShell();
  void workers[0].terminate();
  app.quit();
  expect([await exited, workers.length]).toEqual([0, 1]);
});
