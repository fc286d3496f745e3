import { execFile } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const source = (name) => JSON.stringify(new URL(`../../src/main/runtime/${name}.ts`, import.meta.url).href);

test('what was read from files is freed as the reading goes on, and V8 knows every flag', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'brokerlab-'));
  const program = `
    import { tuneCollector } from ${source('collector')};
    import { NodeFileSystem } from ${source('node-file-system')};
    tuneCollector();
    const files = new NodeFileSystem(process.argv[1]);
    files.write('segment', 0, [Buffer.alloc(1e6)]);
    const before = process.memoryUsage().arrayBuffers;
    let most = 0;
    for (let read = 0; read < 300; read++) {
      files.readNow('segment', 0, 1e6);
      most = Math.max(most, process.memoryUsage().arrayBuffers - before);
    }
    console.log(most);`;
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [
    '--input-type=module',
    '-e',
    program,
    folder.path,
  ]);
  expect(stderr).toBe('');
  expect(Number(stdout)).toBeGreaterThan(1e6);
  expect(Number(stdout)).toBeLessThan(12e6);
});

test('the young generation grows, though the worker that this one replaces had stopped its growth', async () => {
  const program = `
    import { setTimeout } from 'node:timers/promises';
    import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
    import { tuneCollector } from ${source('collector')};
    const youngBytes = () => getHeapSpaceStatistics().find((each) => each.space_name === 'new_space').space_size;
    setFlagsFromString('--semi-space-growth-factor=1');
    tuneCollector();
    const kept = [];
    for (let turn = 0; turn < 1000 && youngBytes() < 16e6; turn++) {
      kept[turn % 20] = Array.from({ length: 20_000 }, (_, index) => ({ index }));
      await setTimeout(2);
    }
    console.log(youngBytes());`;
  const args = ['--input-type=module', '-e', program];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(Number(stdout)).toBeGreaterThanOrEqual(16e6);
});
