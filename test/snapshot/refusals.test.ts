import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fuzz } from '../fuzz/support.ts';
import { scratch } from '../hosts/support.ts';
import { Bench, resealed, unzip, zipUp } from './support.ts';

const SEGMENT = 'broker-0/t-0/00000000000000000000.log';
let sound: Buffer;

function saved(bytes: Buffer | string) {
  const path = join(scratch(), 'changed.zip');
  writeFileSync(path, bytes);
  return path;
}

async function soundZip() {
  if (!sound) {
    const bench = await Bench.withCluster();
    await bench.send('a'.repeat(1000), 'b');
    sound = readFileSync(await bench.export());
  }
  return Buffer.from(sound);
}

const soundFiles = async () => unzip(saved(await soundZip()));
const changed = async (change) => zipUp(await change(await soundFiles()));
const withManifest = (fields) => (files) =>
  files.set(
    'manifest.json',
    Buffer.from(JSON.stringify({ ...JSON.parse(files.get('manifest.json')), ...fields })),
  );
const withSql = (name, sql) => (files) => {
  const database = new Sqlite(files.get(name));
  return resealed(files.set(name, database.exec(sql).serialize()));
};

/** Swaps text of the same length in the zip's own headers, where no library would write it. */
async function patched(path: string, from: string, to: string) {
  return saved(Buffer.from(readFileSync(path, 'latin1').replaceAll(from, to), 'latin1'));
}

async function overInflating() {
  const files = resealed(await soundFiles());
  const bytes = readFileSync(await zipUp(new Map(files).set(SEGMENT, Buffer.alloc(50_000_000))));
  // The uncompressed size stands 22 bytes before the name, in the central directory.
  bytes.writeUInt32LE(files.get(SEGMENT).length, bytes.lastIndexOf(SEGMENT) - 22);
  return saved(bytes);
}

test.each<[string, () => unknown, RegExp]>([
  ['no file', () => join(scratch(), 'changed.zip'), /no such file/],
  ['an empty file', () => saved(''), /not a zip/],
  ['text', () => saved('hello'), /not a zip/],
  ['another zip', () => zipUp([['a.txt', Buffer.from('a')]]), /no manifest\.json/],
  ['a truncated one', async () => saved((await soundZip()).subarray(0, -100)), /truncated/],
  ['a newer format', () => changed(withManifest({ version: 2 })), /format version 2, from a newer/],
  ['an altered manifest', () => changed(withManifest({ files: [] })), /manifest\.json has been altered/],
  [
    'an altered segment',
    () => changed((files) => (files.get(SEGMENT).fill(1, 90, 91), files)),
    /0\.log has been altered/,
  ],
  [
    'a longer segment',
    () => changed((files) => files.set(SEGMENT, Buffer.alloc(9999))),
    /0\.log has been altered/,
  ],
  ['a missing segment', () => changed((files) => (files.delete(SEGMENT), files)), /0\.log is missing/],
  [
    'an added file',
    () => changed((files) => files.set('broker-0/x', Buffer.from('x'))),
    /does not list broker-0\/x/,
  ],
  [
    'a file outside the brokers',
    () => changed((files) => resealed(files.set('run.sh', Buffer.from('x')))),
    /run\.sh is not a file of/,
  ],
  ...['../evil', '/x/evil', '..\\evil', 'C:/evil'].map((name): [string, () => unknown, RegExp] => [
    `the entry ${name}`,
    async () => patched(await changed((files) => files.set('zz/evil', Buffer.from('x'))), 'zz/evil', name),
    /evil would escape the folder/,
  ]),
  ['an entry that inflates too far', overInflating, /0\.log inflates past its declared size/],
  [
    'a topic named as a path',
    () => changed(withSql('cluster.sqlite', "UPDATE topics SET name = '../../x'")),
    /cluster\.sqlite is damaged/,
  ],
  [
    'a trigger',
    () => changed(withSql('world.sqlite', 'CREATE TRIGGER t AFTER UPDATE ON actors BEGIN SELECT 1; END')),
    /tables are not Brokerlab's/,
  ],
  [
    'a newer database',
    () => changed(withSql('world.sqlite', 'PRAGMA user_version = 999')),
    /newer Brokerlab/,
  ],
  [
    'an actor that is no actor',
    () => changed(withSql('world.sqlite', "UPDATE actors SET json = '[]'")),
    /world\.sqlite is damaged/,
  ],
  [
    'a ledger whose ranges are no list',
    () =>
      changed(
        withSql('world.sqlite', `UPDATE ledger_pages SET json = json_set(json, '$.facts.stored', true)`),
      ),
    /world\.sqlite is damaged/,
  ],
  [
    'a sink that is no sink',
    () => changed(withSql('world.sqlite', `INSERT INTO sink_totals VALUES ('g', '{"writeCount": 1}')`)),
    /world\.sqlite is damaged/,
  ],
  [
    'a ledger whose facts give no verdict',
    () =>
      changed(withSql('world.sqlite', `UPDATE ledger_pages SET json = json_set(json, '$.facts.epochs', 1)`)),
    /world\.sqlite is damaged/,
  ],
])('%s is refused by name and cause, and leaves nothing', async (_title, make, cause) => {
  const path = (await make()) as string;
  const bench = new Bench();
  const refusal = await bench.import(path).then(() => 'It was imported.', String);
  expect(refusal).toMatch(cause);
  expect(refusal).toContain('changed.zip');
  expect(readdirSync(bench.dataDir)).toEqual(['brokerlab.lock']);
});

test('a snapshot that was unpacked and zipped again on a Mac is the same snapshot', async () => {
  const nested = [...(await soundFiles())].map(([name, bytes]): [string, Buffer] => [
    `my lab/${name}`,
    bytes,
  ]);
  const litter = ['my lab/.DS_Store', '__MACOSX/my lab/._manifest.json'].map((name): [string, Buffer] => [
    name,
    Buffer.from('x'),
  ]);
  const bench = new Bench();
  await bench.import(await zipUp([...litter, ...nested]));
  expect(await bench.values()).toEqual(['a'.repeat(1000), 'b']);
});

test('any flipped byte is refused in plain words, or changes nothing', async () => {
  const bench = new Bench();
  const { length } = await soundZip();
  const holds = fc.asyncProperty(fc.nat(length - 1), fc.integer({ min: 1, max: 255 }), async (at, mask) => {
    const bytes = await soundZip();
    bytes[at] ^= mask;
    const outcome = await bench.workbench.call('importSnapshot', { file: { path: saved(bytes) } });
    if (!outcome.ok)
      return void expect(outcome.failure.message).toMatch(/^Cannot use the snapshot .*changed\.zip/);
    expect(await bench.values()).toEqual(['a'.repeat(1000), 'b']);
    await bench.call('deleteCluster');
  });
  await fc.assert(holds, fuzz(40));
});
