import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const pathIn = (dataDir: string): string => join(dataDir, 'brokerlab.url');

/** Tells the command line where the web host is. The address holds the token, so only the owner may read it. */
export function writeAddress(dataDir: string, url: string): void {
  // A file that was there already would keep its own mode.
  removeAddress(dataDir);
  writeFileSync(pathIn(dataDir), url, { mode: 0o600, flag: 'wx' });
}

export function readAddress(dataDir: string): string {
  return readFileSync(pathIn(dataDir), 'utf8');
}

export function removeAddress(dataDir: string): void {
  rmSync(pathIn(dataDir), { force: true });
}
