import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';

export const SLOW_MS = 900_000;

/** As a user's shell has it: the system's own Node, and nothing that `npm run` has added. */
export const SYSTEM_ENV = {
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^npm_(package|lifecycle|config_(local_prefix|allow_scripts))|^NODE_PATH$/.test(name))
      .map((name) => [name, undefined]),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

/** Gives what it printed, and rejects if it fails. */
export async function run(program: string, args: string[], cwd: string, env = SYSTEM_ENV) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } })).stdout;
}

/** Outside the checkout, so that nothing is found in its node_modules. It lasts for the file. */
export function outsideFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab 安装-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
