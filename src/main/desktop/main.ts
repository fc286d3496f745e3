import { app, dialog, type BrowserWindow } from 'electron';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { BRIDGE_CHANNEL, WINDOW_OPEN_LINE } from '../../shared/wire.ts';
import { defaultDataDir } from '../workbench/default-folder.ts';
import { Engine } from './engine.ts';
import { systemKeychain } from './keychain.ts';
import { OpenedFiles } from './opened-files.ts';
import { createWindow, loadPage, registerScheme } from './window.ts';

const dataDir = defaultDataDir();
const openedFiles = new OpenedFiles();
let window: BrowserWindow | undefined;
let phase: 'launching' | 'open' | 'quitting' = 'launching';

function fail(cause: unknown): void {
  const message = cause instanceof Error ? cause.message : String(cause);
  console.error(message);
  // A launcher that is still waiting reports the line itself, and falls back to the browser.
  if (phase === 'open' || app.isPackaged) dialog.showErrorBox('Brokerlab cannot go on', message);
  app.exit(1);
}

async function showWindow(engine: Engine): Promise<void> {
  window = createWindow(engine, openedFiles);
  window.on('closed', () => (window = undefined));
  window.webContents.on('preload-error', (_event, _path, error) => fail(error));
  await loadPage(window);
  if (phase === 'launching') phase = 'open';
  console.log(WINDOW_OPEN_LINE);
}

function bringToFront(): void {
  if (window?.isMinimized()) window.restore();
  window?.focus();
}

function start(): void {
  registerScheme();
  const engine = new Engine(dataDir, systemKeychain, {
    onAnswer: (answer) => window?.webContents.send(BRIDGE_CHANNEL, answer),
    onFailure: fail,
  });
  openedFiles.addArguments(process.argv.slice(1), process.cwd());
  app.on('second-instance', (_event, args, folder) => {
    openedFiles.addArguments(args.slice(1), folder);
    bringToFront();
  });
  // macOS passes files this way, perhaps before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openedFiles.add(path);
    bringToFront();
  });
  app.on('window-all-closed', () => app.quit());
  // Electron awaits no handler, so hold the quit back and end with `exit`, which asks nobody again.
  app.on('before-quit', (event) => {
    event.preventDefault();
    if (phase === 'quitting') return;
    phase = 'quitting';
    void engine.close().then(() => app.exit(0));
  });
  // Never await this at the top level: `ready` waits for the module to finish.
  app
    .whenReady()
    .then(() => showWindow(engine))
    .catch((error: unknown) => phase !== 'quitting' && fail(error));
}

// The single-instance lock lives in the user-data folder, so each data folder gets one window.
const userData = join(dataDir, 'window');
mkdirSync(userData, { recursive: true, mode: 0o700 });
app.setPath('userData', userData);
if (app.requestSingleInstanceLock()) start();
else app.exit(0);
