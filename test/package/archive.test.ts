import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../support/serve.ts';
import { outsideFolder, run, SLOW_MS } from './support.ts';

const folder = outsideFolder();
/** The whole path: the one program that the launcher calls. */
const path = join(folder, 'path');
let top: string;

/** Runs a command in a network of its own, which has only loopback. */
const ISOLATED = ['unshare', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const canIsolate = spawnSync(ISOLATED[0], [...ISOLATED.slice(1), 'true']).status === 0;

beforeAll(async () => {
  const archive = (await run('npm', ['run', '--silent', 'archive', '--', folder], ROOT)).trim();
  await run('tar', ['-xzf', archive], folder);
  top = join(folder, basename(archive, '.tar.gz'));
  mkdirSync(path);
  symlinkSync(execSync('command -v readlink', { encoding: 'utf8' }).trim(), join(path, 'readlink'));
}, SLOW_MS);

test(
  'a learner finishes a lab with no Node on the path and no network',
  { timeout: SLOW_MS },
  async ({ annotate }) => {
    const learner = [
      process.execPath,
      join(import.meta.dirname, 'offline-learner.ts'),
      join(top, 'brokerlab'),
      path,
    ];
    const [program, ...args] = canIsolate ? [...ISOLATED, ...learner] : learner;
    const seen = JSON.parse(await run(program, args, folder));
    // A request to anywhere but the page's own address is a complaint.
    expect(seen).toMatchObject({ heading: '5 records lost', complaints: [] });
    if (canIsolate) expect(seen.interfaces).toEqual(['lo']);
    else
      await annotate("This machine allows no network namespace, so only the page's requests were checked.");
  },
);

test('the launcher works through a link, and the sandbox loads', async () => {
  symlinkSync(join(top, 'brokerlab'), join(folder, 'link'));
  const result = await run(join(folder, 'link'), ['lab', 'run', 'phone-prefix', '--json'], folder, {
    PATH: path,
  });
  expect(JSON.parse(result).passed).toBe(true);
});

test.each([
  ['node/LICENSE', 'Node.js'],
  ['app/LICENSE', 'Apache License'],
  ['app/out/main/bundled-licenses.md', '## zod'],
  ['app/out/renderer/bundled-licenses.md', '## @vue/'],
  ['app/node_modules/better-sqlite3/LICENSE', 'MIT'],
])('it carries %s', (file, words) => {
  expect(readFileSync(join(top, file), 'utf8')).toContain(words);
});
