import { afterEach, beforeEach, onTestFinished, vi } from 'vitest';
import { standInElectron } from './stand-in-electron.ts';
import { PATIENTLY, scratch } from './support.ts';

beforeEach(() => {
  vi.resetModules();
  vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** The real shell and its real worker thread. Ready comes only once the entry has been evaluated, as in Electron. */
export async function launchShell({ dataDir = scratch(), ...options } = {}) {
  const electron = standInElectron(options);
  const { app, ipcMain } = electron.module;
  vi.doMock('electron', () => electron.module);
  vi.stubEnv('BROKERLAB_DATA', dataDir);
  const workers = [];
  const onWorker = (worker) => workers.push(worker);
  process.on('worker', onWorker);
  await import('../../src/main/desktop/main.ts');
  electron.becomeReady();
  await new Promise(setImmediate);
  onTestFinished(async () => {
    process.off('worker', onWorker);
    app.quit();
    await electron.exited;
  });

  const [window] = electron.windows;
  const answers = () =>
    window.webContents.send.mock.calls.flatMap(([, text]) =>
      text.startsWith('{') ? [JSON.parse(text)] : [],
    );
  const send = (id, method, input, event) =>
    ipcMain.emit(
      'brokerlab',
      { sender: window.webContents, senderFrame: { parent: null, url: `${window.url}#/topics` }, ...event },
      JSON.stringify({ id, method, input }),
    );
  const ask = (method, input = {}) => {
    const id = crypto.randomUUID();
    send(id, method, input);
    return vi.waitUntil(() => answers().find((answer) => answer.id === id)?.outcome, PATIENTLY);
  };
  return { ...electron, ...electron.module, dataDir, window, workers, answers, send, ask };
}
