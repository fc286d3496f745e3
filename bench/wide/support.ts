import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { valueOf } from '../../src/main/cli/failure.ts';
import { callRemote } from '../../src/main/web/remote.ts';
import { BUILT, serve, type ServeOptions } from '../../test/support/serve.ts';
import { payloadFile } from '../side-by-side/payloads.ts';
import { median } from '../usage.ts';

export interface Case {
  readonly title: string;
  /** The usual one, and about ten times that. */
  readonly sizes: number[];
  /** Gives milliseconds by what they were spent on, or text. */
  run(size: number): Promise<Record<string, number | string>>;
}

export const scratch = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** Of whichever host has this data folder open. */
export function apiOf(dataDir: string) {
  const call = async (method, input = {}) => valueOf(await callRemote(dataDir, method, input));
  return { call, run: (command) => call('run', command) };
}

/** The built `serve`, and its API. */
export async function cluster(options: ServeOptions = {}) {
  const served = await serve({
    command: BUILT,
    ...options,
    settings: { 'num.partitions': 6, ...options.settings },
  });
  return Object.assign(served, apiOf(served.dataDir));
}

export async function timeMs(work: () => unknown) {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

export async function medianMs(work: () => unknown, runs = 7) {
  const times = [];
  while (times.length < runs) times.push(await timeMs(work));
  return median(times);
}

export async function until(condition: () => unknown, intervalMs = 20) {
  while (!(await condition())) await sleep(intervalMs);
}

/** Gives the file's path. The first call makes it. */
export const tenMegabytes = () => payloadFile(scratch, 1000, 10_000);

/** Writes records of 1 KB through kcat, ten megabytes at a time. */
export async function fill(bootstrap: string, topic: string, megabytes: number, ...flags: string[]) {
  const path = tenMegabytes();
  const script = `for _ in $(seq ${megabytes / 10}); do cat "$0"; done | kcat -P "$@"`;
  const child = spawn('sh', ['-c', script, path, '-b', bootstrap, '-t', topic, ...flags], {
    stdio: 'inherit',
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`kcat could not fill ${topic}.`);
}
