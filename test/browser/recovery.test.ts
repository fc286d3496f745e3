import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { launch } from '../support/serve.ts';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

test('a damaged replica names its file, and is rebuilt from the leader', async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    ...['first', 'middle', 'last'].map((value) => ({
      type: 'producer.send',
      name: 'writer',
      record: { value },
    })),
  );
  const nodeId = (await app.partition('orders')).replicas[1];
  const broker = app.find('article', `Broker ${nodeId}`);
  await app.click('Kill', broker);
  await textOf(broker).toContain('Killed');
  const file = join(app.served.dataDir, `cluster/broker-${nodeId}/orders-0/00000000000000000000.log`);
  writeFileSync(file, readFileSync(file, 'latin1').replace('middle', 'muddle'), 'latin1');

  await app.click('Start', broker);
  await textOf(broker).toMatch(/orders-0 is offline.*00000000000000000000\.log/s);
  await app.click('Rebuild from the leader…');
  await app.submit('Rebuild');
  await soon(() => app.rows(`Replicas on broker ${nodeId}`)).toContainEqual([
    '0 Follower',
    '0',
    '3',
    '3',
    '',
  ]);
});

test('a taken port is refused beside the form, which keeps what was typed', async ({ app }) => {
  await using squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const { port } = squatter.address();
  await app.call('deleteCluster');

  await app.click('Remove broker 2');
  await app.click('Remove broker 1');
  await app.fill({ 'Rack of broker 0': 'attic', 'First port': port }, app.page);
  await app.click('Create cluster');
  await textOf(app.find('alert')).toContain(String(port));

  await app.fill({ 'First port': 0 }, app.page);
  await app.click('Create cluster');
  await textOf(app.find('region', 'Rack attic')).toMatch(/Broker 0\s+Running/);
});

// Only on Linux does a missing display make the app serve its page instead.
test.runIf(process.platform === 'linux')(
  'a saved cluster that cannot open says why, and opens at the next try',
  async ({ app }) => {
    const port = app.served.bootstrap.split(':').at(-1);
    await app.served.stop();
    const squatter = createServer().listen(Number(port), '127.0.0.1').unref();
    await once(squatter, 'listening');
    const run = launch(['--data', app.served.dataDir], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
    onTestFinished(() => void run.child.kill('SIGKILL'));
    app.served.uiUrl = await run.line('ui');
    await app.page.goto(app.served.uiUrl);
    await textOf(app.find('alert')).toContain(port);

    await once(squatter.close(), 'close');
    await app.click('Try again');
    await textOf(app.find('article', 'Broker 2')).toContain('Running');
  },
);
