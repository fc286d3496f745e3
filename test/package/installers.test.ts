// What can be checked of the desktop packages with no Electron: an empty file stands where its binary would be.
import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import config from '../../electron-builder.config.ts';
import manifest from '../../package.json' with { type: 'json' };
import { PATIENTLY, scratch } from '../hosts/support.ts';
import { ROOT } from '../support/serve.ts';
import { outsideFolder, run, SLOW_MS } from './support.ts';

const folder = outsideFolder();
let app: string;

beforeAll(async () => {
  const project = join(folder, 'project');
  await run('npm', ['run', 'build'], ROOT);
  for (const name of ['out', 'resources', 'src', 'LICENSE', 'package.json', 'package-lock.json'])
    cpSync(join(ROOT, name), join(project, name), { recursive: true });
  await run('npm', ['ci', '--omit=dev', '--ignore-scripts', '--no-audit', '--prefer-offline'], project);

  const electronDist = join(folder, 'stand-in');
  mkdirSync(join(electronDist, 'resources'), { recursive: true });
  writeFileSync(join(electronDist, 'electron'), '');
  const electronVersion = manifest.devDependencies.electron.slice(1);
  const standIn = { ...config, electronDist, electronVersion, electronFuses: null };
  writeFileSync(join(project, 'electron-builder.json'), JSON.stringify(standIn));
  await run(
    process.execPath,
    [join(ROOT, 'node_modules/electron-builder/cli.js'), '--linux', '--dir'],
    project,
  );
  const output = join(project, config.directories.output);
  app = join(
    output,
    readdirSync(output).find((name) => name.endsWith('unpacked')),
    'resources/app',
  );
}, SLOW_MS);

test("the configuration fits electron-builder's schema, which does refuse a mistake", async () => {
  const validate = (candidate) => validateConfiguration(structuredClone(candidate), { isEnabled: false });
  await validate(config);
  await expect(validate({ ...config, electronFuses: { runAsNod: false } })).rejects.toThrow('electronFuses');
});

test('the icon is large enough for every system, and no common ending is claimed', () => {
  const png = readFileSync(join(ROOT, config.icon));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1024, 1024]);
  expect(config.fileAssociations.map(({ ext }) => ext)).toEqual(['brokerlab-snapshot', 'brokerlab-lab']);
});

test('the entry, the preload and every chunk, asset and lab are packaged', () => {
  const filesIn = (path) => readdirSync(path, { recursive: true }).sort();
  for (const path of ['out/main/desktop', 'out/main/chunks', 'out/preload', 'out/renderer', 'resources/labs'])
    expect(filesIn(join(app, path))).toEqual(filesIn(join(ROOT, path)));
  expect(existsSync(join(app, JSON.parse(readFileSync(join(app, 'package.json'), 'utf8')).main))).toBe(true);
});

test("the sandbox's WebAssembly, which is read as a file and not imported, is packaged", () => {
  const path = createRequire(join(app, manifest.main)).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
  expect(path).toContain(join(app, 'node_modules'));
  expect(WebAssembly.validate(readFileSync(path))).toBe(true);
});

test('each module that the entry or the worker may load finds what it imports', async () => {
  const entries = [manifest.main, 'out/main/desktop/worker.js'].map((path) => join(app, path));
  const files = new Set(entries);
  for (const file of files)
    for (const [, path] of readFileSync(file, 'utf8').matchAll(
      /(?:^import .*?|^[^*\n]*\bimport\()"(\.[^"]+\.js)"/gm,
    ))
      files.add(join(dirname(file), path));
  expect(files.size).toBeGreaterThan(30);
  const script = 'for (const file of process.argv.slice(1)) await import(url.pathToFileURL(file))';
  await run(
    process.execPath,
    ['--input-type=module', '--eval', script, ...[...files].slice(entries.length)],
    app,
  );

  const entry = readFileSync(join(app, manifest.main), 'utf8');
  const imports = [...entry.matchAll(/^import .*?"([^"]+)";$/gm)].map(([, name]) => name);
  expect(imports.filter((name) => !/^(node:|\.\.\/chunks\/)/.test(name))).toEqual(['electron']);
});

test('the packaged worker finds SQLite, the checksum, the codecs, the sandbox and the labs', async () => {
  const dataDir = scratch();
  const worker = new Worker(join(app, 'out/main/desktop/worker.js'), { workerData: dataDir });
  onTestFinished(() => worker.terminate());
  const [first] = await once(worker, 'message');
  expect(first).toHaveProperty('address');
  const call = async (method, input = {}) => {
    const question = JSON.stringify({ id: '1', method, input });
    worker.postMessage({ question });
    const { outcome } = JSON.parse((await once(worker, 'message'))[0].answer);
    expect(outcome).toMatchObject({ ok: true });
    return outcome.value;
  };

  await call('createCluster', { racks: ['a'], port: 0 });
  await call('run', { type: 'topic.create', topic: 't', partitions: 3 });
  const partitioner = '() => 2';
  const producer = { name: 'p', topic: 't', partitioner, settings: { 'compression.type': 'snappy' } };
  await call('run', { type: 'producer.save', producer });
  await call('run', { type: 'producer.start', name: 'p', stream: { recordsPerSecond: 100, count: 5 } });
  const ends = async () =>
    (await call('getState')).cluster.topics[0].partitions.map(({ highWatermark }) => highWatermark);
  await expect.poll(ends, PATIENTLY).toEqual([0, 0, 5]);
  await call('exportSnapshot', { file: { path: join(scratch(), 'a.zip') } });
  const text = readFileSync(join(app, 'resources/labs/phone-prefix.yaml'), 'utf8');
  await call('importLab', { fileName: 'mine.yaml', text });
  await call('openLab', { name: 'acks-one' });
});
