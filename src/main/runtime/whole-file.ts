import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../shared/user-error.ts';
import { TEMPORARY_SUFFIX } from './disk.ts';

const BUFFER_BYTES = 4 << 20;
/** Flushing as it goes overlaps the disk's work with ours, and leaves little for the end. */
const FLUSH_BYTES = 64 << 20;

/** The file appears only once all of it is on the disk. Returns its size. */
export async function writeWholeFile(path: string, chunks: AsyncIterable<Buffer>): Promise<number> {
  const partial = join(dirname(path), `.${randomUUID()}.partial`);
  try {
    const sizeBytes = await writeAndFlush(partial, chunks);
    await rename(partial, path);
    return sizeBytes;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw fileFailure(error, 'write', path);
  }
}

/** For a small file of our own. After a crash it holds either the old text or the new. */
export function replaceFileSync(path: string, text: string): void {
  writeFileSync(path + TEMPORARY_SUFFIX, text, { flush: true });
  renameSync(path + TEMPORARY_SUFFIX, path);
}

async function writeAndFlush(path: string, chunks: AsyncIterable<Buffer>): Promise<number> {
  const file = await open(path, 'wx');
  let [sizeBytes, flushedBytes] = [0, 0];
  let flushing: Promise<void> = Promise.resolve();
  async function* flushedAsTheyGo(): AsyncIterable<Buffer> {
    for await (const chunk of chunks) {
      yield chunk;
      sizeBytes += chunk.length;
      if (sizeBytes - flushedBytes < FLUSH_BYTES) continue;
      flushedBytes = sizeBytes;
      flushing = flushing.then(() => file.datasync());
      flushing.catch(() => {});
    }
    await flushing;
  }
  await pipeline(flushedAsTheyGo, file.createWriteStream({ highWaterMark: BUFFER_BYTES, flush: true }));
  return sizeBytes;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Puts a failed system call into words. Any other error is returned as it is. */
export function fileFailure(error: unknown, verb: 'read' | 'write', name: string): unknown {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) return error;
  return new UserError(`Cannot ${verb} ${name}: ${CAUSES[code] ?? code}.`);
}
