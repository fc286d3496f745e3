import { mkdirSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { summaryOf } from '../../shared/snapshots/summary.ts';
import { UserError } from '../../shared/user-error.ts';
import { DiskError } from '../runtime/file-system.ts';
import type { Job } from '../runtime/job.ts';
import { NodeFileSystem } from '../runtime/node-file-system.ts';
import type { PinnedFile } from '../runtime/pinnable-file-system.ts';
import { writeWholeFile } from '../runtime/whole-file.ts';
import { MOMENT_FILE } from '../world/saved/capture.ts';
import type { World } from '../world/world.ts';
import {
  isClusterFile,
  MANIFEST_FILE,
  manifestOf,
  REQUIRED_FILES,
  totalBytesOf,
  type Contents,
} from './manifest.ts';
import { ZipWriter } from './zip-writer.ts';

const CHUNK_BYTES = 1 << 20;
/** A snapshot that is small enough to send is worth deflating. A larger one goes at the speed of the disk. */
const MAX_DEFLATED_BYTES = 64 << 20;

export interface ExportOptions {
  readonly name: string;
  readonly path: string;
  /** A folder of its own for the copies of the databases, which it removes. */
  readonly scratch: string;
  readonly job: Job;
}

/** Takes the world as it is inside this call, and writes it out while it runs on. Returns the zip's size. */
export async function exportSnapshot(
  world: World,
  { name, path, scratch, job }: ExportOptions,
): Promise<number> {
  mkdirSync(scratch, { recursive: true });
  const copies = new NodeFileSystem(scratch);
  let release = (): void => {};
  try {
    const capture = world.capture(scratch);
    release = capture.release;
    writeFileSync(join(scratch, MOMENT_FILE), JSON.stringify(capture.moment));
    const summary = summaryOf(name, capture.moment.atMs, world.state());
    const own = REQUIRED_FILES.map((file): PinnedFile => ({
      path: file,
      sizeBytes: copies.sizeOf(file) ?? 0,
      read: (position, length) => copies.readNow(file, position, length),
    }));
    // What else lies in a broker's folder was put there by somebody else.
    const files = [...own, ...capture.files.filter((file) => isClusterFile(file.path))];
    return await writeWholeFile(path, zip(files, summary, job));
  } catch (error) {
    throw error instanceof DiskError ? new UserError(`The snapshot was not taken. ${error.message}`) : error;
  } finally {
    release();
    copies.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

async function* zip(files: PinnedFile[], summary: Contents['summary'], job: Job): AsyncIterable<Buffer> {
  const writer = new ZipWriter();
  const totalBytes = totalBytesOf(files);
  const listed: Contents['files'] = [];
  let doneBytes = 0;

  function* chunksOf(file: PinnedFile): Iterable<Buffer> {
    for (let position = 0; position < file.sizeBytes;) {
      job.signal.throwIfAborted();
      const chunk = file.read(position, Math.min(CHUNK_BYTES, file.sizeBytes - position));
      position += chunk.length;
      job.report((doneBytes += chunk.length), totalBytes);
      yield chunk;
    }
  }

  for (const file of files) {
    const compress = totalBytes <= MAX_DEFLATED_BYTES && file.sizeBytes > 256;
    const crc32 = yield* writer.add(file.path, chunksOf(file), compress);
    listed.push({ path: file.path, sizeBytes: file.sizeBytes, crc32 });
  }
  yield* writer.add(MANIFEST_FILE, [manifestOf({ summary, files: listed })], true);
  yield* writer.end();
}
