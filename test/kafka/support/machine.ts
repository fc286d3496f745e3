import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';

/**
 * Reads the list of running JVMs at each change. Its input ends however this process does,
 * and then it kills what was last listed and removes the data.
 */
const WATCHDOG = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids; rm -rf "$0"';

export const startWatchdog = (folder: string) =>
  spawn('sh', ['-c', WATCHDOG, folder], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export function writeProperties(path: string, properties: Record<string, string | number>): void {
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(path, lines.join(''));
}
