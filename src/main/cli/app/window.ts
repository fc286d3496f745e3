import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { UserError } from '../../../shared/user-error.ts';
import { WINDOW_OPEN_LINE } from '../../../shared/wire.ts';
import { PACKAGE_DIR } from '../../web/package.ts';
import { onStopSignal } from '../support/signals.ts';
import { electronBinary } from './electron-binary.ts';

const LAUNCH_TIMEOUT_MS = 60_000;

/** Runs the desktop shell until it quits. If its window never opened, returns why. */
export async function runWindow(dataDir: string): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'there is no display';
  try {
    process.exitCode = await runElectron(await electronBinary(), dataDir);
    return undefined;
  } catch (error) {
    return error instanceof UserError
      ? error.message
      : `Electron did not start (${(error as Error).message})`;
  }
}

async function runElectron(binary: string, dataDir: string): Promise<number> {
  // Editors built on Electron set ELECTRON_RUN_AS_NODE in their terminals.
  const env = { ...process.env, BROKERLAB_DATA: dataDir, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(binary, [PACKAGE_DIR], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const complaints: string[] = [];
  let launching = true;
  const watchdog = setTimeout(() => {
    complaints.push(`no window after ${LAUNCH_TIMEOUT_MS / 1000} seconds`);
    child.kill('SIGKILL');
  }, LAUNCH_TIMEOUT_MS);

  createInterface(child.stdout).on('line', (line) => {
    if (line !== WINDOW_OPEN_LINE) return;
    launching = false;
    clearTimeout(watchdog);
  });
  createInterface(child.stderr).on('line', (line) => {
    if (!launching) console.error(line);
    else if (line.trim() !== '') complaints.push(line);
  });
  const forgetSignals = onStopSignal((signal) => {
    launching = false;
    child.kill(signal);
  });
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
    // A clean exit with no window means that the one already open was brought to the front.
    if (!launching || code === 0) return code ?? 1;
    const cause = complaints.find((line) => line.includes('FATAL')) ?? complaints.at(-1);
    throw new Error(cause?.replace(/^\[.*?\] /, '') ?? signal ?? `exit code ${code}`);
  } finally {
    clearTimeout(watchdog);
    forgetSignals();
  }
}
