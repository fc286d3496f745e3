// Needs the Electron binary and a display: `npm run test:electron`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { PATIENTLY, scratch } from '../hosts/support.ts';
import { Probe } from '../live/support/probe.ts';
import { ROOT } from '../support/serve.ts';

async function openApp(dataDir) {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const app = await _electron.launch({
    args: [ROOT],
    env: { ...env, BROKERLAB_DATA: dataDir },
    // Playwright turns the sandbox off unless asked, which would hide a machine where it cannot start.
    chromiumSandbox: process.getuid?.() !== 0,
  });
  const child = app.process();
  onTestFinished(() => void child.kill('SIGKILL'));
  const page = await app.firstWindow();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.waitForLoadState();

  const call = async (method, input = {}) => {
    const outcome = await page.evaluate(
      (question) =>
        new Promise((resolve) => {
          window.brokerlab.listen(
            (text) => JSON.parse(text).id === question.id && resolve(JSON.parse(text).outcome),
          );
          window.brokerlab.send(JSON.stringify(question));
        }),
      { id: crypto.randomUUID(), method, input },
    );
    expect(outcome).toMatchObject({ ok: true });
    return outcome.value;
  };
  const quit = async () => {
    await app.close();
    await expect.poll(() => child.exitCode, PATIENTLY).toBe(0);
    expect(complaints).toEqual([]);
  };
  return { page, call, quit };
}

test('the window runs a cluster through its bridge, and keeps it over a clean quit', async () => {
  const dataDir = scratch();
  const { page, call, quit } = await openApp(dataDir);
  expect(page.url()).toMatch(/^brokerlab:\/\/app\//);
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  await page
    .getByRole('button', { name: /create/i })
    .first()
    .waitFor();

  await call('createCluster', { racks: ['a', 'b', 'c'], port: 0 });
  await call('run', { type: 'topic.create', topic: 'kept' });
  const { bootstrapServers } = (await call('getState')).cluster;
  const admin = new Kafka({ brokers: bootstrapServers.split(','), logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  expect(await admin.listTopics().finally(() => admin.disconnect())).toContain('kept');
  await quit();
  expect(readdirSync(join(dataDir, 'cluster'))).toContain('cluster.sqlite');

  const again = await openApp(dataDir);
  expect((await again.call('getState')).cluster.topics).toMatchObject([{ name: 'kept' }]);
  await again.quit();
});

// The worker sets V8's flags, and collects its own garbage once enough has come in.
test("a load from outside holds up under the collector's tuning", async () => {
  const { call, quit } = await openApp(scratch());
  await call('createCluster', { racks: ['a', 'b', 'c'], port: 0 });
  const probe = new Probe((await call('getState')).cluster.bootstrapServers);
  await probe.createTopic('t', 1);
  const batch = buildBatch([{ key: null, value: Buffer.alloc(1e6), timestampMs: Date.now() }]);
  for (let sent = 0; sent < 100; sent++) await probe.append('t', 0, batch);
  expect((await probe.log('t'))[0].length).toBeGreaterThan(50);
  await quit();
});

// Native code and compression can work in Node and still crash in Electron.
test.each(['gzip', 'snappy', 'lz4', 'zstd'])('%s holds up under thousands of batches', async (codec) => {
  const { call, quit } = await openApp(scratch());
  await call('createCluster', { racks: ['a'], port: 0 });
  await call('run', { type: 'topic.create', topic: 't' });
  const settings = { 'compression.type': codec, 'batch.size': '200' };
  await call('run', { type: 'producer.save', producer: { name: 'p', topic: 't', settings } });
  await call('run', { type: 'producer.start', name: 'p', stream: { recordsPerSecond: 5000, count: 20_000 } });
  await expect.poll(async () => (await call('getState')).producers[0].acknowledged, PATIENTLY).toBe(20_000);
  const { records } = await call('browseRecords', { topic: 't', partition: 0, from: 'latest' });
  expect(records.at(-1).value.data).toBe('record 20000');
  await quit();
});
