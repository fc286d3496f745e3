import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { brokerlab, launch, ROOT, serve } from '../support/serve.ts';
import { childOf, isAlive, NO_DISPLAY, PATIENTLY, rawRequest, scratch } from './support.ts';

let packageDir, bin;

// A package of its own, so that no other build is needed or disturbed. Inside the checkout, it finds node_modules.
beforeAll(() => {
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  packageDir = mkdtempSync(join(ROOT, '.cache/已构建 package-'));
  for (const name of ['package.json', 'bin'])
    cpSync(join(ROOT, name), join(packageDir, name), { recursive: true });
  const electronVite = join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js');
  execFileSync(
    process.execPath,
    [electronVite, 'build', '--logLevel', 'error', '--outDir', join(packageDir, 'out')],
    { cwd: ROOT },
  );
  bin = join(packageDir, 'bin/brokerlab.js');
});
afterAll(() => rmSync(packageDir, { recursive: true, force: true }));

test('the built bin serves the page with its assets, and says ui before ready', async () => {
  await using cluster = await serve({ command: [process.execPath, bin], ui: true });
  const [, script] = /<script[^>]* src="([^"]+)"/.exec((await rawRequest(cluster.uiUrl)).text);
  expect((await rawRequest(new URL(script, cluster.uiUrl))).status).toBe(200);
  expect((await cluster.status()).brokers).toHaveLength(3);
  expect((await cluster.stop()).stdout).toBe(`ui ${cluster.uiUrl}\nready ${cluster.bootstrap}\n`);
});

test('the preload is one CommonJS file, and nothing that the worker or the bin loads imports Electron', () => {
  const preload = readFileSync(join(packageDir, 'out/preload/index.cjs'), 'utf8');
  expect(preload.match(/require\(.*?\)|^import /gm)).toEqual(['require("electron")']);

  const files = new Set(
    ['desktop/worker.js', 'cli/main.js'].map((name) => join(packageDir, 'out/main', name)),
  );
  for (const file of files) {
    const imports = [
      ...readFileSync(file, 'utf8').matchAll(
        /(?:^import .*?|^export .*? from |^[^*\n]*\bimport\()"([^"]+)"/gm,
      ),
    ];
    expect(imports.map(([, name]) => name)).not.toContain('electron');
    for (const [, name] of imports) if (name.startsWith('.')) files.add(join(dirname(file), name));
  }
  expect(files.size).toBeGreaterThan(10);
});

describe.skipIf(process.platform !== 'linux')('on a Node that is too old', () => {
  // As in a checkout. test/package covers the Node that an installed package fetches.
  const link = () => join(packageDir, 'node_modules/node');
  beforeEach(() => {
    mkdirSync(dirname(link()), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules/node'), link());
    return () => rmSync(link(), { force: true });
  });

  /** A real one where the machine has it. */
  function oldNode() {
    const isOld = (path) =>
      parseInt(spawnSync(path, ['-p', 'process.versions.node']).stdout?.toString()) < 24;
    const real = process.env.PATH.split(delimiter)
      .map((folder) => join(folder, 'node'))
      .find(isOld);
    const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';
    return { command: real ? [real, bin] : [process.execPath, '--import', pretend, bin] };
  }

  test.each(['SIGINT', 'SIGTERM'])('%s stops the cluster cleanly', async (signal) => {
    await using cluster = await serve(oldNode());
    expect(await cluster.stop(signal)).toMatchObject({ code: 0, stderr: '' });
  });

  test('with no newer Node to be had, the bin and the library say so in one line', async () => {
    rmSync(link());
    const env = { PATH: scratch() };
    writeFileSync(join(env.PATH, 'npm'), '#!/bin/sh\necho "npm error code ENOTFOUND" >&2; exit 1', {
      mode: 0o755,
    });
    const refusal = /Brokerlab needs Node 24 or later\. .*\(code ENOTFOUND\).*\n$/;
    const { command } = oldNode();
    expect(await brokerlab(['status'], { command, env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(refusal),
    });

    const script =
      'import(process.argv[1]).then((library) => library.startCluster()).catch((e) => console.log(e.message))';
    const library = join(packageDir, 'out/main/library/start-cluster.js');
    const caller = await brokerlab(['--eval', script, library], { command: command.slice(0, -1), env });
    expect(caller).toMatchObject({ code: 0, stdout: expect.stringMatching(refusal) });
    expect(readdirSync(packageDir).filter((name) => name.startsWith('.'))).toEqual([]);
  });

  test('killing either process kills the other', async () => {
    await using cluster = await serve(oldNode());
    const child = childOf(cluster.pid);
    expect(isAlive(child)).toBe(true);
    await cluster.kill();
    await expect.poll(() => isAlive(child), PATIENTLY).toBe(false);

    await cluster.start();
    process.kill(childOf(cluster.pid), 'SIGKILL');
    expect(await cluster.ended).toMatchObject({ signal: 'SIGKILL' });
  });

  test('input, output and exit codes pass through', async () => {
    const old = oldNode();
    await using cluster = await serve(old);
    const topic = ['--bootstrap-server', cluster.bootstrap, '--topic', 't'];
    expect((await brokerlab(['console-producer', ...topic], { ...old, input: '你好\n' })).code).toBe(0);
    expect(await cluster.cli('console-consumer', ...topic, '--from-beginning', '--max-messages', 1)).toBe(
      '你好\n',
    );
    expect((await cluster.tryCli('broker', 'kill', 7)).code).toBe(1);
  });
});

describe.skipIf(process.platform !== 'linux')('plain brokerlab', () => {
  /** Puts a package of ours in Electron's place, so that nothing is ever downloaded. */
  function openApp({ installer, executable, env = { DISPLAY: 'stand-in' } }) {
    const electron = join(packageDir, 'node_modules/electron');
    rmSync(electron, { recursive: true, force: true });
    mkdirSync(join(electron, 'dist'), { recursive: true });
    writeFileSync(join(electron, 'package.json'), '{}');
    writeFileSync(join(electron, 'install.js'), installer ?? '');
    if (executable)
      writeFileSync(join(electron, 'dist/electron'), `#!/bin/sh\n${executable}`, { mode: 0o755 });
    const dataDir = scratch();
    const run = launch(['--data', dataDir], {
      command: [process.execPath, bin],
      env: { ...env, ELECTRON_OVERRIDE_DIST_PATH: '' },
    });
    onTestFinished(() => run.child.kill() && run.ended);
    return { ...run, dataDir };
  }

  test.each([
    ['there is no display', { env: NO_DISPLAY }],
    [
      'could not be downloaded (fetch failed)',
      { installer: 'console.error("fetch failed\\n  at x"); process.exit(1)' },
    ],
    [
      '(The SUID sandbox is not set up)',
      { executable: 'echo "[1:FATAL:a.cc] The SUID sandbox is not set up\nmore" >&2; kill -TERM $$' },
    ],
    ['(exit code 3)', { executable: 'exit 3' }],
  ])('says in one line that %s, and serves the browser version', async (why, electron) => {
    const { line, child, ended, dataDir } = openApp(electron);
    expect((await rawRequest(await line('ui'))).status).toBe(200);
    expect((await brokerlab(['status', '--data', dataDir])).stderr).toContain('no cluster yet');
    child.kill('SIGINT');
    const { code, stderr } = await ended;
    expect(code).toBe(0);
    expect(stderr.split('\n').filter((line) => line !== '' && !line.startsWith('Downloading'))).toEqual([
      expect.stringContaining(why),
    ]);
  });

  test('downloads Electron if it must, and ends as a window that did open ends', async () => {
    const executable =
      '#!/bin/sh\necho "window open"; echo "$1 $BROKERLAB_DATA" > "$BROKERLAB_DATA/launched"; exit 4';
    const installer = `require("fs").writeFileSync(__dirname + "/dist/electron", ${JSON.stringify(executable)}, { mode: 0o755 })`;
    const { ended, dataDir } = openApp({ installer });
    expect(await ended).toMatchObject({ code: 4, stdout: '' });
    expect(readFileSync(join(dataDir, 'launched'), 'utf8')).toBe(`${packageDir} ${dataDir}\n`);
  });

  test('passes a signal on to Electron, and does not take it for a failed launch', async () => {
    const { child, ended, dataDir } = openApp({
      executable: 'echo $$ > "$BROKERLAB_DATA/pid"; exec sleep 60',
    });
    await expect.poll(() => readFileSync(join(dataDir, 'pid'), 'utf8'), PATIENTLY).toMatch(/\n/);
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ stdout: '', stderr: '' });
    expect(isAlive(Number(readFileSync(join(dataDir, 'pid'), 'utf8')))).toBe(false);
  });
});
