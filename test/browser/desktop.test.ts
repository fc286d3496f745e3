// The built page in Chromium, joined to the real desktop shell and its worker through the stand-in for Electron.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { launchShell } from '../hosts/desktop-shell.ts';
import { scratch } from '../hosts/support.ts';
import { brokerlab, ROOT, serve } from '../support/serve.ts';
import { App } from './app.ts';
import { test, textOf } from './fixture.ts';
import { guide } from './lab-scenes.ts';

/** No server has it: Playwright hands each request to the shell's own handler. */
const PAGE_URL = 'http://app.localhost/';

async function openDesktop(browser, args: string[] = []) {
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['brokerlab', '--some-switch=a.zip', ...args]);
  const shell = await launchShell();
  const page = await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce' });
  onTestFinished(() => page.close());
  const app = new App(page, { dataDir: shell.dataDir, uiUrl: PAGE_URL });
  const { webContents: sender, url } = shell.window;

  await page.route(`${PAGE_URL}**`, async (route) => {
    const request = route.request();
    const init = { method: request.method(), body: request.postDataBuffer() };
    const response = await shell.protocol.handle.mock.calls[0][1](
      new Request(request.url().replace(PAGE_URL, url), init),
    );
    const body = Buffer.from(await response.arrayBuffer());
    await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
  });
  await page.exposeFunction('toShell', (text) => {
    shell.ipcMain.emit('brokerlab', { sender, senderFrame: { parent: null, url } }, text);
  });
  await page.addInitScript(() => {
    window.brokerlab = { send: window.toShell, listen: (listener) => (window.fromShell = listener) };
  });
  sender.send.mockImplementation((_, text) =>
    page.evaluate((text) => window.fromShell(text), text).catch(() => {}),
  );
  await page.goto(PAGE_URL);
  return { shell, app };
}

test('the page says that the engine died, and comes back with the cluster', async ({ browser }) => {
  const { shell, app } = await openDesktop(browser);
  await shell.ask('createCluster', { racks: ['a'], port: 0 });
  await app.run({ type: 'topic.create', topic: 'kept' });
  await app.go('Topics');

  await shell.workers[0].terminate();
  await app.find('dialog', 'The engine was restarted').waitFor();
  await app.audit();
  await app.click('Done');
  await app.createTopic('later', 1, 1);
  await app.go('Topics');
  await textOf(app.find('main')).toContain('kept');
  expect(app.complaints).toEqual([]);
});

test('a file that the system opens, at launch or later, leads to its preview or its lab', async ({
  browser,
}) => {
  const folder = scratch();
  const snapshot = join(folder, '事故 1.brokerlab-snapshot');
  {
    await using cluster = await serve({ brokers: 1 });
    await brokerlab(['topics', '--bootstrap-server', cluster.bootstrap, '--create', '--topic', 'shared']);
    await cluster.cli('snapshot', 'export', snapshot);
  }
  const lab = readFileSync(join(ROOT, 'resources/labs/acks-one.yaml'), 'utf8');
  writeFileSync(join(folder, 'mine.brokerlab-lab'), lab.replace(/^name: .*/m, 'name: mine'));
  writeFileSync(join(folder, 'broken.brokerlab-lab'), 'format: [');

  const { shell, app } = await openDesktop(browser, [snapshot]);
  await textOf(app.dialog).toContain('shared');
  // It waits for the dialog that is open.
  shell.app.emit('second-instance', {}, ['brokerlab', 'mine.brokerlab-lab'], folder);
  await app.click('Cancel', app.dialog);
  await app.find('heading', 'Acknowledged, then lost', guide(app)).waitFor();

  const openOnMac = (name) => shell.app.emit('open-file', { preventDefault() {} }, join(folder, name));
  openOnMac('broken.brokerlab-lab');
  await textOf(app.find('alert')).toMatch(/broken\.brokerlab-lab.*Line 1/s);
  openOnMac('gone.brokerlab-snapshot');
  await app.find('dialog', 'gone.brokerlab-snapshot').waitFor();
});

test('a page whose socket drops dials again, and keeps what was typed', async ({ app }) => {
  await app.page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        window.socket = this;
      }
    };
  });
  await app.page.reload();
  await app.go('Topics');
  await app.click('New topic');
  await app.fill({ Name: 'typed' });

  await app.page.evaluate(() => window.socket.close());
  await app.run({ type: 'topic.create', topic: 'meanwhile' });
  await textOf(app.page.locator('main')).toContain('meanwhile');
  await app.submit('Create topic');
  expect(await app.partition('typed')).toMatchObject({ leaderEpoch: 0 });
});
