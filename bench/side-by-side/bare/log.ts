import { closeSync, mkdirSync, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import {
  hasValidCrc,
  lastOffsetOf,
  sizeOf,
  splitBatches,
  stamp,
} from '../../../src/main/protocol/records/batch.ts';
import { countWhile } from '../../../src/main/storage/log/search.ts';

function check(batch: Buffer) {
  if (!hasValidCrc(batch)) throw new Error('A batch fails its CRC check.');
}

/** One file in each folder, and the place of every batch in memory. */
export class BareLog {
  endOffset = 0;
  #sizeBytes = 0;
  readonly #files: number[];
  readonly #batches: { position: number; sizeBytes: number; endOffset: number }[] = [];

  constructor(folders: string[]) {
    this.#files = folders.map((folder) => {
      mkdirSync(folder, { recursive: true });
      return openSync(join(folder, '0.log'), 'w+');
    });
  }

  /** Gives the batch's base offset. */
  append(batch: Buffer) {
    const baseOffset = this.endOffset;
    check(batch);
    stamp(batch, baseOffset, 0);
    for (const file of this.#files) writeSync(file, batch, 0, batch.length, this.#sizeBytes);
    this.endOffset = lastOffsetOf(batch) + 1;
    this.#batches.push({ position: this.#sizeBytes, sizeBytes: sizeOf(batch), endOffset: this.endOffset });
    this.#sizeBytes += batch.length;
    return baseOffset;
  }

  /** The whole batches that fit, in one read. */
  readInto(buffer: Buffer, offset: number) {
    const batches = this.#batches;
    const first = batches[countWhile(batches.length, (index) => batches[index].endOffset <= offset)];
    if (!first) return buffer.subarray(0, 0);
    const fits = (index: number) =>
      batches[index].position + batches[index].sizeBytes <= first.position + buffer.length;
    const endPosition = batches[countWhile(batches.length, fits)]?.position ?? this.#sizeBytes;
    const bytes = buffer.subarray(0, endPosition - first.position);
    readSync(this.#files[0], bytes, 0, bytes.length, first.position);
    splitBatches(bytes).forEach(check);
    return bytes;
  }

  close() {
    for (const file of this.#files) closeSync(file);
  }
}
