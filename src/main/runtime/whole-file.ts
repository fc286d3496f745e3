import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TEMPORARY_SUFFIX } from './disk.ts';
import { fileFailure } from './file-failure.ts';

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
