import { EventEmitter } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CLOSE_TIMEOUT_MS } from '../../src/main/desktop/engine.ts';
import { ACTION_IDS } from '../../src/shared/app-actions.ts';
import { filesHolding } from '../connections/support.ts';
import { brokerlab, serve } from '../support/serve.ts';
import { launchShell } from './desktop-shell.ts';

test('the shell starts in the order that Electron needs', async () => {
  const { steps, app, dataDir, window } = await launchShell();
  expect(steps).toEqual(['setPath', 'lock', 'scheme', 'handle', 'window', 'load']);
  expect(app.setPath).toHaveBeenCalledWith('userData', join(dataDir, 'window'));
  expect(console.log).toHaveBeenCalledWith('window open');
  app.emit('second-instance', {}, ['brokerlab'], dataDir);
  expect(window.restore).toHaveBeenCalled();
  expect(window.focus).toHaveBeenCalled();
});

test('a second instance ends before it touches the cluster', async () => {
  const { steps, exited, dataDir } = await launchShell({ firstInstance: false });
  expect(await exited).toBe(0);
  expect(steps).toEqual(['setPath', 'lock']);
  expect(readdirSync(dataDir)).toEqual(['window']);
});

test('the window is sandboxed, stays on our page and is granted only the clipboard', async () => {
  const { window, session, protocol } = await launchShell();
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(window.webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  const mayNavigate = (url) => {
    const event = { url, preventDefault: vi.fn() };
    window.webContents.emit('will-navigate', event);
    return event.preventDefault.mock.calls.length === 0;
  };
  expect([window.url, 'https://app/', 'file:///x.html', 'brokerlab://other/'].filter(mayNavigate)).toEqual([
    window.url,
  ]);

  const [check] = session.defaultSession.setPermissionCheckHandler.mock.calls[0];
  expect(['media', 'clipboard-read', 'clipboard-sanitized-write'].map((name) => check(null, name))).toEqual([
    false,
    false,
    true,
  ]);
  const missing = await protocol.handle.mock.calls[0][1]({
    url: 'brokerlab://app/..%2f..%2feslint.config.js',
  });
  expect(missing.status).toBe(404);
  expect(missing.headers.get('content-security-policy')).toContain("default-src 'none'");
});

test("the page's files go to the worker and come back, on the page's own scheme", async () => {
  const { protocol, ask } = await launchShell();
  const handle = (path, init) =>
    protocol.handle.mock.calls[0][1](new Request(`brokerlab://app/${path}`, init));
  const [made, chosen] = [0, 1].map(() => ({ transferId: crypto.randomUUID(), name: 'a.zip' }));
  await ask('createCluster', { name: 'shared', racks: ['a'], port: 0 });
  await ask('exportSnapshot', { file: made });

  const download = await handle(`files/${made.transferId}`);
  expect(download.headers.get('content-disposition')).toBe('attachment');
  const body = await download.blob();
  expect((await handle(`files/${chosen.transferId}`, { method: 'PUT', body })).status).toBe(200);
  expect((await ask('previewSnapshot', { file: chosen })).value.summary.name).toBe('shared');
  for (const path of ['files/../api', 'files/%2e%2e/api', 'files/..%2fapi'])
    expect((await handle(path, { method: 'POST', body: '{}' })).status).toBe(404);
});

test('only the top frame of our own page is heard', async () => {
  const { window, send, ask, answers } = await launchShell();
  send('other window', 'getState', {}, { sender: {} });
  send('frame gone', 'getState', {}, { senderFrame: null });
  send('inner frame', 'getState', {}, { senderFrame: { parent: {}, url: window.url } });
  send('other scheme', 'getState', {}, { senderFrame: { parent: null, url: 'other://app/' } });
  expect(await ask('getState')).toMatchObject({ ok: true, value: { phase: 'empty' } });
  expect(answers()).toHaveLength(1);
});

/** Asks for a menu as the page does, and returns every item of it by label. */
function menuFor({ ipcMain, window, Menu }, state, sender = window.webContents) {
  const preferences = { theme: 'system', language: 'system' };
  const text = JSON.stringify({ language: 'en', preferences, available: ACTION_IDS, ...state });
  ipcMain.emit('brokerlab-menu', { sender, senderFrame: { parent: null, url: window.url } }, text);
  const within = (items) => items.flatMap((item) => [item, ...within(item.submenu ?? [])]);
  const items = within(Menu.setApplicationMenu.mock.lastCall?.[0] ?? []).filter(({ label }) => label);
  return Object.fromEntries(items.map((item) => [item.label, item]));
}

test('the native menus offer every action of the page, and hand the chosen one back to it', async () => {
  const shell = await launchShell();
  expect(menuFor(shell, {}, {})).toEqual({});

  const menu = menuFor(shell, {});
  for (const item of Object.values(menu)) item.click?.();
  const chosen = shell.window.webContents.send.mock.calls;
  expect(chosen.toSorted()).toEqual(ACTION_IDS.map((id) => ['brokerlab-menu', id]).sort());
  expect(menu['Command palette']).toMatchObject({ accelerator: 'CmdOrCtrl+K', registerAccelerator: false });
  expect(menu.Paste.role).toBe('paste');
});

test("the native menus follow the page's language, theme and what it can do", async () => {
  const shell = await launchShell();
  const preferences = { theme: 'dark', language: 'system' };
  const menu = menuFor(shell, { language: 'zh', preferences, available: ['cluster.new'] });
  const untranslated = Object.keys(menu).filter((label) => !/\p{Script=Han}|^Brokerlab$/u.test(label));
  expect(untranslated).toEqual(['English']);
  expect([menu['新建集群…'].enabled, menu['停止集群'].enabled]).toEqual([true, false]);
  expect(Object.keys(menu).filter((label) => menu[label].checked)).toEqual(['深色外观', '跟随系统语言']);
  expect(shell.nativeTheme.themeSource).toBe('dark');
});

test('the command line finds the cluster of the app, and quitting stops it cleanly and keeps it', async () => {
  const { app, ask, exited, dataDir } = await launchShell();
  await ask('createCluster', { racks: ['x', 'y'], port: 0 });
  expect(await ask('run', { type: 'topic.create', topic: 'kept' })).toMatchObject({ ok: true });
  expect((await brokerlab(['status', '--data', dataDir])).stdout).toContain('kept');

  app.emit('window-all-closed');
  app.quit();
  expect(await exited).toBe(0);
  expect(app.exit).toHaveBeenCalledOnce();
  expect(readdirSync(dataDir).sort()).toEqual(['cluster', 'clusters.json', 'window']);

  vi.resetModules();
  const again = await launchShell({ dataDir });
  expect((await again.ask('getState')).value.cluster.topics[0].name).toBe('kept');
});

test('a worker that does not answer cannot keep the app from quitting', async () => {
  const { app } = await launchShell();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  app.quit();
  expect(app.exit).not.toHaveBeenCalled();
  // No message from the worker can arrive while only microtasks run.
  vi.advanceTimersByTime(CLOSE_TIMEOUT_MS);
  for (let turn = 0; turn < 10; turn++) await null;
  expect(app.exit).toHaveBeenCalledWith(0);
});

test('a folder that is in use ends the app with the reason', async () => {
  await using cluster = await serve({ brokers: 1 });
  const { exited } = await launchShell({ dataDir: cluster.dataDir });
  expect(await exited).toBe(1);
  expect(console.error).toHaveBeenCalledWith(expect.stringContaining('in use by another Brokerlab'));
});

test('a page that does not load is a failed launch, with no dialog to hold the launcher up', async () => {
  const { exited, dialog } = await launchShell({ loadError: new Error('ERR_FAILED') });
  expect(await exited).toBe(1);
  expect(dialog.showErrorBox).not.toHaveBeenCalled();
  expect(console.log).not.toHaveBeenCalled();
});

test('the preload hands the page text, and nothing of IPC', async () => {
  const ipcRenderer = Object.assign(new EventEmitter(), { send: vi.fn() });
  const exposed = {};
  vi.doMock('electron', () => ({
    ipcRenderer,
    contextBridge: { exposeInMainWorld: (name, value) => (exposed[name] = value) },
  }));
  await import('../../src/preload/index.ts');
  const onAnswer = vi.fn();
  expect(exposed.brokerlab.listen(onAnswer)).toBeUndefined();
  exposed.brokerlab.send('question');
  ipcRenderer.emit('brokerlab', { sender: ipcRenderer }, 'answer');
  expect(ipcRenderer.send.mock.calls).toEqual([['brokerlab', 'question']]);
  expect(onAnswer.mock.calls).toEqual([['answer']]);

  const onChosen = vi.fn();
  expect(exposed.brokerlabMenu.listen(onChosen)).toBeUndefined();
  exposed.brokerlabMenu.show('state');
  ipcRenderer.emit('brokerlab-menu', { sender: ipcRenderer }, 'palette');
  expect(ipcRenderer.send).toHaveBeenLastCalledWith('brokerlab-menu', 'state');
  expect(onChosen.mock.calls).toEqual([['palette']]);
});

test.for([
  ['gnome_libsecret', 'keychain'],
  ['basic_text', 'none'],
])('with the %s backend, what the next launch has of a password is: %s', async ([backend, kept]) => {
  const spec = {
    name: 'real',
    bootstrapServers: '127.0.0.1:1',
    mechanism: 'SCRAM-SHA-256',
    username: 'alice',
  };
  const first = await launchShell({ backend });
  const { value: id } = await first.ask('saveConnection', { spec, secrets: { password: 'hunter2' } });
  first.app.quit();
  await first.exited;
  const { dataDir } = first;
  const [{ sealed }] = JSON.parse(readFileSync(join(dataDir, 'connections.json'), 'utf8')).connections;
  expect(sealed === undefined).toBe(kept === 'none');
  expect(filesHolding(dataDir, 'hunter2')).toEqual([]);

  vi.resetModules();
  const { ask } = await launchShell({ backend, dataDir });
  // Saving it again with no password works only if the old one can be had.
  expect((await ask('saveConnection', { id, spec })).ok).toBe(kept === 'keychain');
});
