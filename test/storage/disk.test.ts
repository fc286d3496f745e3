import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Process } from '../../src/main/runtime/process.ts';
import { all, start } from '../../src/main/runtime/task.ts';
import { FILE_SYSTEMS, Rig } from './support.ts';

function setUp(kind) {
  const rig = new Rig(kind);
  const { disk } = rig;
  disk.makeFolder('log');
  return {
    rig,
    disk,
    process: new Process(rig.clock, 0),
    add: (path, ...texts) =>
      disk.append(
        path,
        disk.sizeOf(path) ?? 0,
        texts.map((text) => Buffer.from(text)),
      ),
    text: (path) => disk.readWhole(path)?.toString(),
  };
}

describe.each(FILE_SYSTEMS)('on %s', (kind) => {
  test('a flush covers what was written before it began, even if its process dies', async () => {
    const { rig, disk, process, add, text } = setUp(kind);
    add('log/a', 'one', 'two');
    const onDone = vi.fn();
    start(disk.flush(process, 'log/a'), onDone);
    add('log/a', 'three');
    process.kill();
    await rig.pass(10);
    disk.powerCut();
    expect(text('log/a')).toBe('onetwo');
    expect(onDone).not.toHaveBeenCalled();
  });

  test('a flush does not cover what took the place of truncated bytes', async () => {
    const { rig, disk, process, add, text } = setUp(kind);
    add('log/a', 'old');
    start(disk.flush(process, 'log/a'));
    disk.truncate('log/a', 0);
    add('log/a', 'new');
    await rig.pass(10);
    disk.powerCut();
    expect(text('log/a')).toBe('');
  });

  test('a power cut follows renames, and spares replaced files', () => {
    const { disk, add, text } = setUp(kind);
    add('log/a', 'lost');
    add('log/small', 'a longer text');
    disk.replace('log/small', 'kept');
    disk.rename('log/a', 'log/b');
    disk.renameFolder('log', 'moved');
    disk.powerCut();
    expect([text('moved/b'), text('moved/small'), text('log/b')]).toEqual(['', 'kept', undefined]);
  });

  test('a wipe leaves an empty disk that works', () => {
    const { disk, add, text } = setUp(kind);
    add('log/a', 'old');
    disk.wipe();
    expect(disk.isEmpty()).toBe(true);
    disk.makeFolder('log');
    add('log/a', 'new');
    expect(text('log/a')).toBe('new');
  });
});

test('a write that the real disk cuts short for want of room is rolled back', () => {
  const { add, text } = setUp('real files');
  add('log/a', 'kept');
  const writeSync = fs.writeSync;
  const spy = vi
    .spyOn(fs, 'writeSync')
    .mockImplementationOnce((descriptor, chunk, at, _, position) =>
      writeSync(descriptor, chunk, at, 2, position),
    )
    .mockImplementationOnce(() => {
      throw Object.assign(new Error(), { code: 'ENOSPC', errno: -28 });
    });
  onTestFinished(() => spy.mockRestore());
  expect(() => add('log/a', 'refused')).toThrow('There is no room on the disk for broker-0/log/a.');
  add('log/a', '!');
  expect(text('log/a')).toBe('kept!');
});

test('a write of more chunks than one system call takes is whole', () => {
  const { add, text } = setUp('real files');
  const texts = Array.from({ length: 3000 }, (_, index) => `${index},`);
  add('log/a', ...texts);
  expect(text('log/a')).toBe(texts.join(''));
});

test.runIf(fs.existsSync('/dev/fd'))('thousands of files at work hold a bounded number open', async () => {
  const { rig, disk, process, add } = setUp('real files');
  const openFiles = () => fs.readdirSync('/dev/fd').length;
  const before = openFiles();
  const paths = Array.from({ length: 2000 }, (_, index) => `log/${index}`);
  const reads = all(paths.map((path) => (add(path, path), disk.read(process, path, 0, 100))));
  const running = rig.run(reads);
  expect(openFiles() - before).toBeLessThan(270);
  expect((await running).map(String)).toEqual(paths);
  rig.files.close();
  expect(openFiles()).toBeLessThanOrEqual(before);
});
