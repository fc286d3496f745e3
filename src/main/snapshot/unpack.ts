import { createWriteStream, mkdirSync, readFileSync, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { formatBytes } from '../../shared/format.ts';
import { UserError } from '../../shared/user-error.ts';
import { momentSchema, type Moment } from '../cluster/nodes/moment.ts';
import { DiskError } from '../runtime/file-system.ts';
import type { Job } from '../runtime/job.ts';
import { NodeFileSystem } from '../runtime/node-file-system.ts';
import { fileFailure } from '../runtime/file-failure.ts';
import { checkMetadata } from '../storage/metadata-check.ts';
import { DATABASE_FILES, MOMENT_FILE } from '../world/saved/capture.ts';
import { checkSavedWorld } from '../world/saved/check.ts';
import { damage, Flaw, type Archive } from './archive.ts';
import { MAX_JSON_BYTES, totalBytesOf, type Contents } from './manifest.ts';

const BUFFER_BYTES = 4 << 20;
const FILES_AT_ONCE = 2;

/** Fills an empty folder, then checks and flushes all of it. After a failure, the folder is the caller's to remove. */
export async function unpack(archive: Archive, folder: string, job: Job): Promise<void> {
  const totalBytes = totalBytesOf(archive.files);
  const { bavail, bsize } = statfsSync(folder);
  if (totalBytes > bavail * bsize)
    throw new Flaw(
      `it unpacks to ${formatBytes(totalBytes)}, and the disk has room for ${formatBytes(bavail * bsize)}`,
    );
  if (archive.files.some(({ path, sizeBytes }) => path === MOMENT_FILE && sizeBytes > MAX_JSON_BYTES))
    throw new Flaw(`${MOMENT_FILE} is over ${MAX_JSON_BYTES} bytes`);

  let doneBytes = 0;
  const onBytes = (count: number): void => {
    job.signal.throwIfAborted();
    job.report((doneBytes += count), totalBytes);
  };
  const waiting = archive.files.toReversed();
  const lanes = Array.from({ length: FILES_AT_ONCE }, async () => {
    try {
      for (let file; (file = waiting.pop());) await extract(archive, file, folder, onBytes);
    } finally {
      waiting.length = 0;
    }
  });
  // Nothing may still be writing when the caller removes the folder.
  await Promise.allSettled(lanes);
  job.signal.throwIfAborted();
  await Promise.all(lanes);

  checked(MOMENT_FILE, () => readMoment(folder));
  checked(DATABASE_FILES.cluster, () => checkMetadata(join(folder, DATABASE_FILES.cluster)));
  checked(DATABASE_FILES.world, () => checkSavedWorld(join(folder, DATABASE_FILES.world)));
  await flush(folder, archive.files);
}

/** After all the writing, since the disk then takes many files in one go. */
async function flush(folder: string, files: Contents['files']): Promise<void> {
  const folders = new Set<string>();
  for (let { path } of files) while (path !== '.') folders.add((path = dirname(path)));
  const disk = new NodeFileSystem(folder);
  const failures = await Promise.all([
    ...files.map(({ path }) => new Promise((done) => disk.flush(path, done))),
    ...[...folders].map((path) => new Promise((done) => disk.flushFolder(path, done))),
  ]);
  disk.close();
  const failure = failures.find((outcome) => outcome instanceof DiskError);
  if (failure) throw new UserError(failure.message);
}

export function readMoment(folder: string): Moment {
  return momentSchema.parse(JSON.parse(readFileSync(join(folder, MOMENT_FILE), 'utf8')));
}

async function extract(
  archive: Archive,
  file: Contents['files'][number],
  folder: string,
  onBytes: (count: number) => void,
): Promise<void> {
  const target = join(folder, file.path);
  let crc = 0;
  async function* summed(): AsyncIterable<Buffer> {
    try {
      for await (const chunk of (await archive.read(file.path)) as AsyncIterable<Buffer>) {
        crc = crc32(chunk, crc);
        onBytes(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw damage(file.path, error);
    }
  }
  try {
    mkdirSync(dirname(target), { recursive: true });
    await pipeline(summed, createWriteStream(target, { flags: 'wx', highWaterMark: BUFFER_BYTES }));
  } catch (error) {
    throw fileFailure(error, 'write', target);
  }
  if (crc !== file.crc32) throw new Flaw(`${file.path} has been altered, as its checksum is wrong`);
}

function checked(path: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw damage(path, error);
  }
}
