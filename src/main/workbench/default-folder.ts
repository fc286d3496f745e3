import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The app's data folder, which the command line must find without Electron's help. */
export function defaultDataDir(): string {
  const { BROKERLAB_DATA, LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (BROKERLAB_DATA) return resolve(BROKERLAB_DATA);
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Brokerlab');
  if (process.platform === 'win32')
    return join(LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'Brokerlab');
  return join(XDG_DATA_HOME || join(homedir(), '.local/share'), 'brokerlab');
}
