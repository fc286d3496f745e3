import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { launch } from '../support/serve.ts';
import type { App } from './app.ts';
import { soon, test, textOf } from './fixture.ts';

const switcher = (app: App) => app.find('button', /^Clusters/);
const address = (app: App) => app.find('region', 'Bootstrap servers');

async function fromSwitcher(app: App, item: string) {
  await switcher(app).click();
  await app.find('menuitem', item).or(app.find('menuitemradio', item)).click();
}

async function squat(port = 0) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** Accepts the offer of free ports, and returns the first of them. */
async function acceptOffer(app: App) {
  const offer = app.find('button', /^Use free ports from \d+$/);
  const port = (await offer.innerText()).replace(/\D/g, '');
  await app.audit();
  await offer.click();
  return port;
}

test('each cluster keeps its own topics through a switch, a rename, a stop and a deletion', async ({
  app,
}) => {
  await app.run({ type: 'topic.create', topic: 'orders' });
  await app.openTopic('orders');
  await fromSwitcher(app, 'New cluster…');
  await app.fill({ Name: 'local', 'First port': 0 });
  await app.click('Create cluster');
  await textOf(app.find('alert')).toContain('There is a cluster named local already.');
  await app.fill({ Name: '<b>演练</b>' });
  await app.submit('Create cluster');
  await textOf(switcher(app)).toMatch(/<b>演练<\/b>\s+Running/);
  await textOf(app.find('heading').and(app.page.locator('h1'))).toBe('Topics');
  expect(await app.find('link', 'orders').count()).toBe(0);

  await fromSwitcher(app, 'Rename the cluster…');
  await app.fill({ Name: 'drill' });
  await app.submit('Rename');
  await fromSwitcher(app, 'Stop the cluster');
  await textOf(app.find('main')).toContain('drill is stopped');
  await app.audit();

  await fromSwitcher(app, 'local');
  await app.find('link', 'orders', app.find('main')).waitFor();
  await soon(async () => (await app.call('getState')).scope.name).toBe('local');
  await fromSwitcher(app, 'drill');
  await textOf(switcher(app)).toMatch(/drill\s+Running/);

  await fromSwitcher(app, 'Delete the cluster…');
  await textOf(app.dialog).toContain('Delete the cluster drill?');
  await app.submit('Delete');
  await app.find('link', 'orders', app.find('main')).waitFor();
  expect((await app.call('getState')).scopes.map(({ name }) => name)).toEqual(['local']);
});

test('a first launch leads to a cluster, on free ports if its own are taken', async ({ app }) => {
  await using squatter = await squat();
  const { port } = squatter.address();
  await app.call('deleteCluster');
  await app.find('heading', 'Welcome to Brokerlab').waitFor();
  await app.audit();

  await app.find('button', /^Create a cluster/).click();
  await app.click('Remove broker 2');
  await app.fill({ 'Rack of broker 0': 'attic', 'First port': port });
  await app.click('Create cluster');
  await textOf(app.find('alert')).toContain(`Port ${port} `);
  const offered = await acceptOffer(app);

  await textOf(address(app)).toContain(`127.0.0.1:${offered}`);
  expect((await app.call('getState')).cluster.brokers.map(({ rack }) => rack)).toEqual(['attic', 'b']);
});

test('a saved cluster whose port is taken says so, and can wait for it or move', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'kept' });
  const port = Number(app.served.bootstrap.split(':').at(-1));
  const startOnTakenPort = async () => {
    await app.call('closeCluster');
    const squatter = await squat(port);
    await app.find('main').getByText('local is stopped').waitFor();
    await app.click('Start', app.find('main'));
    await textOf(app.find('alert')).toContain(`Port ${port} `);
    return squatter;
  };

  await once((await startOnTakenPort()).close(), 'close');
  await app.click('Try again');
  await textOf(switcher(app)).toContain('Running');

  await using squatter = await startOnTakenPort();
  const offered = await acceptOffer(app);
  await textOf(address(app)).toContain(`127.0.0.1:${offered}`);
  expect(Number(offered)).not.toBe(squatter.address().port);
  await app.openTopic('kept');
});

// Only on Linux does a missing display make the app serve its page instead.
test.runIf(process.platform === 'linux')(
  'the app launches although a port is taken, and says so',
  async ({ app }) => {
    await switcher(app).waitFor();
    await app.served.stop();
    await using squatter = await squat(Number(app.served.bootstrap.split(':').at(-1)));
    const run = launch(['--data', app.served.dataDir], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
    onTestFinished(() => void run.child.kill('SIGKILL'));
    app.served.uiUrl = await run.line('ui');
    await app.page.goto(app.served.uiUrl);
    await textOf(app.find('alert')).toContain(`Port ${squatter.address().port} `);
    await acceptOffer(app);
    await textOf(switcher(app)).toContain('Running');
  },
);

test('a dialog does not outlive the cluster that it was about', async ({ app }) => {
  await app.go('Topics');
  await app.click('New topic');
  await app.call('createCluster', { name: 'other', racks: ['a'], port: 0 });
  await app.page.getByRole('dialog').waitFor();
  const [local] = (await app.call('getState')).scopes;
  await app.call('deleteCluster', {}, local.id);
  await textOf(switcher(app)).toContain('other');
  expect(await app.dialog.count()).toBe(0);
});

test('a lab is named as one, offers nothing that needs ports, and takes the room of the sidebar', async ({
  app,
}) => {
  const sidebarPx = async () => (await app.find('banner').boundingBox()).width;
  await app.call('openFreePlay');
  await switcher(app).click();
  await app.find('menuitemradio').nth(1).click();
  await app.page.getByText('A simulated cluster on a virtual clock.').waitFor();
  expect(await address(app).count()).toBe(0);
  expect(await sidebarPx()).toBeLessThan(60);
  await app.audit();

  await app.page.setViewportSize({ width: 1600, height: 900 });
  await soon(sidebarPx).toBeGreaterThan(200);
  await app.page.setViewportSize({ width: 1280, height: 800 });
  await fromSwitcher(app, 'local');
  await address(app).waitFor();
  expect(await sidebarPx()).toBeGreaterThan(200);
});

test("what was typed for one cluster's producer does not turn up for its namesake in another", async ({
  app,
}) => {
  const addProducer = () =>
    app.run(
      { type: 'topic.create', topic: 'orders' },
      { type: 'producer.save', producer: { name: 'checkout', topic: 'orders' } },
    );
  const key = app.find('textbox', 'Key', app.find('region', 'Send'));
  await addProducer();
  await app.go('Producers');
  await key.fill('only in local');
  await app.go('Topics');
  await app.go('Producers');
  expect(await key.inputValue()).toBe('only in local');

  await app.call('createCluster', { name: 'other', racks: ['a'], port: 0 });
  await addProducer();
  await fromSwitcher(app, 'other');
  await textOf(switcher(app)).toContain('other');
  expect(await key.inputValue()).not.toBe('only in local');
  await fromSwitcher(app, 'local');
  await textOf(switcher(app)).toContain('local');
  expect(await key.inputValue()).toBe('only in local');
});
