import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const PATIENTLY = { timeout: 30_000, interval: 50 };
export const NO_DISPLAY = { DISPLAY: '', WAYLAND_DISPLAY: '' };

/** An empty folder that lasts for one test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A port that is taken until `free` is called or the test ends. */
export async function takenPort(port = 0) {
  const server = createServer((socket) => socket.destroy());
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  const free = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(free);
  return { port: server.address().port, free };
}

export const addressIn = (dataDir) => readFileSync(join(dataDir, 'brokerlab.url'), 'utf8');

/** Sends the path and the headers exactly as given, which fetch would not. */
export function rawRequest(url, { path = new URL(url).pathname, headers = {}, body } = {}) {
  return new Promise((resolve, reject) => {
    const options = { path, headers, method: body === undefined ? 'GET' : 'POST', agent: false };
    request(url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}

/** Linux only, as are the two below. */
function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, 'utf8');
  } catch {
    return '';
  }
}

/** An orphan that nobody has reaped yet is dead all the same. */
export const isAlive = (pid) => /^State:\t[^ZX]/m.test(statusOf(pid));

export const childOf = (pid) =>
  Number(readdirSync('/proc').find((other) => statusOf(other).includes(`\nPPid:\t${pid}\n`)));
