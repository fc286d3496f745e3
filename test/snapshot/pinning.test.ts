import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { PinnableFileSystem } from '../../src/main/runtime/pinnable-file-system.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';

const folder = fc.constantFrom('b/x', 'b/y', 'b/z');
const path = fc.tuple(folder, fc.constantFrom('1', '2')).map((parts) => parts.join('/'));
const size = fc.nat(12);
const operation = fc.oneof(
  fc.tuple(
    fc.constant('write'),
    path,
    size,
    fc.uint8Array({ maxLength: 6 }).map((bytes) => [Buffer.from(bytes)]),
  ),
  fc.tuple(fc.constant('truncate'), path, size),
  fc.tuple(fc.constant('rename'), path, path).filter(([, from, to]) => from !== to),
  fc.tuple(fc.constant('rename'), folder, folder).filter(([, from, to]) => from !== to),
  fc.tuple(fc.constant('makeFolder'), folder),
  fc.tuple(fc.constant('delete'), fc.oneof(path, folder)),
  fc.tuple(
    fc.constant('discard'),
    fc.oneof(path, folder),
    fc.constant(() => {}),
  ),
);

const contentsOf = (files) =>
  files
    .list('b')
    .flatMap((name) =>
      files.list(`b/${name}`).map((file) => [name, file, files.readNow(`b/${name}/${file}`, 0, 99)]),
    );

test('pinned files stay as they were whatever is done to them, and their owner sees no difference', () => {
  const holds = fc.property(fc.array(operation, { maxLength: 30 }), (operations) => {
    const plain = new MemoryFileSystem(new VirtualClock());
    const pinnable = new PinnableFileSystem(new MemoryFileSystem(new VirtualClock()));
    for (const files of [plain, pinnable]) {
      for (const file of ['b/x/1', 'b/x/2', 'b/y/1']) {
        files.makeFolder(file.slice(0, 3));
        files.write(file, 0, [Buffer.from(`${file} bytes`)]);
      }
    }
    const pinned = pinnable.pin(['b']);
    for (const [name, ...args] of operations) {
      const codes = [plain, pinnable].map((files) => {
        try {
          return files[name](...args);
        } catch (error) {
          return error.code;
        }
      });
      expect(codes[1]).toBe(codes[0]);
    }
    expect(contentsOf(pinnable)).toEqual(contentsOf(plain));
    for (const file of pinned) {
      let text = '';
      while (text.length < file.sizeBytes) text += file.read(text.length, 4);
      expect(text).toBe(`${file.path} bytes`);
    }
    pinnable.unpin(new Error('Released.'));
    expect(pinnable.list('')).toEqual(['b']);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});
