import { globSync, statSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DiskError } from '../../src/main/runtime/file-system.ts';
import { NodeFileSystem } from '../../src/main/runtime/node-file-system.ts';
import { withArchive } from '../../src/main/snapshot/archive.ts';
import { unpack } from '../../src/main/snapshot/unpack.ts';
import { scratch } from '../hosts/support.ts';
import { Bench } from './support.ts';

async function exported() {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const path = await bench.export();
  await bench.call('closeCluster');
  onTestFinished(() => void vi.restoreAllMocks());
  return { bench, path };
}

test('unpacking ends only once every file and folder has been flushed', async () => {
  const { path } = await exported();
  const flushed = { flush: [], flushFolder: [] };
  for (const method of ['flush', 'flushFolder'] as const) {
    const real = NodeFileSystem.prototype[method];
    vi.spyOn(NodeFileSystem.prototype, method).mockImplementation(function (name, done) {
      real.call(this, name, (outcome) => (flushed[method].push(normalize(name)), done(outcome)));
    });
  }
  const folder = scratch();
  const job = { signal: new AbortController().signal, report() {} };
  await withArchive(path, 'x', (archive) => unpack(archive, folder, job));
  const { flush, flushFolder } = Object.groupBy(['.', ...globSync('**/{*,.*}', { cwd: folder })], (name) =>
    statSync(join(folder, name)).isFile() ? 'flush' : 'flushFolder',
  );
  expect(flushed.flush.sort()).toEqual(flush.sort());
  expect(flushed.flushFolder.sort()).toEqual(flushFolder.sort());
});

test('an import that cannot be flushed fails, and leaves no cluster', async () => {
  const { bench, path } = await exported();
  vi.spyOn(NodeFileSystem.prototype, 'flush').mockImplementation((name, done) =>
    done(new DiskError('ENOSPC', name)),
  );
  await expect(bench.import(path)).rejects.toThrow('There is no room on the disk');
  expect(globSync('cluster*', { cwd: bench.dataDir })).not.toContain('cluster-2');
});
