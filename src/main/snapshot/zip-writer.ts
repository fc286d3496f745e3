import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';

// Written here since the zip libraries take their CRC in JavaScript, at a tenth of the speed of zlib's,
// which would make it the limit of an export. The layout is that of PKWARE's APPNOTE.TXT.

const STORED = 0;
const DEFLATED = 8;
const ZIP64_VERSION = 45;
const PLAIN_VERSION = 20;
/** The sizes follow the data, and names are UTF-8. */
const FLAGS = 0x0808;
/** 1 January 1980: the manifest has the time. */
const DOS_DATE = 0x21;
const MAX_16 = 0xffff;
const MAX_32 = 0xffff_ffff;
const LAST_BLOCK = Buffer.from([3, 0]);

const deflate = promisify(deflateRaw);

type Field = readonly [bytes: 2 | 4 | 8, value: number];

function pack(...fields: Field[]): Buffer {
  const buffer = Buffer.alloc(fields.reduce((sum, [bytes]) => sum + bytes, 0));
  let at = 0;
  for (const [bytes, value] of fields)
    at = bytes === 8 ? buffer.writeBigUInt64LE(BigInt(value), at) : buffer.writeUIntLE(value, at, bytes);
  return buffer;
}

/** Turns files into the chunks of a zip, in one pass. The archive may pass 4 GiB, but no file in it. */
export class ZipWriter {
  readonly #directory: Buffer[] = [];
  #position = 0;

  /** Returns the file's CRC-32. */
  async *add(path: string, chunks: Iterable<Buffer>, compress: boolean): AsyncGenerator<Buffer, number> {
    const name = Buffer.from(path);
    const start = this.#position;
    const method: Field[] = [
      [2, FLAGS],
      [2, compress ? DEFLATED : STORED],
      [2, 0],
      [2, DOS_DATE],
    ];
    const header = pack(
      [4, 0x04034b50],
      [2, PLAIN_VERSION],
      ...method,
      [4, 0],
      [8, 0],
      [2, name.length],
      [2, 0],
    );
    yield this.#counted(Buffer.concat([header, name]));

    const dataStart = this.#position;
    let [crc, sizeBytes] = [0, 0];
    for (const chunk of chunks) {
      crc = crc32(chunk, crc);
      sizeBytes += chunk.length;
      // Chunks that end on a flush join into one stream.
      yield this.#counted(compress ? await deflate(chunk, { finishFlush: constants.Z_SYNC_FLUSH }) : chunk);
    }
    if (compress) yield this.#counted(LAST_BLOCK);
    const sizes: Field[] = [
      [4, crc],
      [4, this.#position - dataStart],
      [4, sizeBytes],
    ];
    yield this.#counted(pack([4, 0x08074b50], ...sizes));

    const isFar = start >= MAX_32;
    const extra = isFar ? pack([2, 1], [2, 8], [8, start]) : pack();
    const versions: Field[] = [
      [2, ZIP64_VERSION],
      [2, isFar ? ZIP64_VERSION : PLAIN_VERSION],
    ];
    const lengths: Field[] = [
      [2, name.length],
      [2, extra.length],
      [2, 0],
    ];
    const entry = pack(
      [4, 0x02014b50],
      ...versions,
      ...method,
      ...sizes,
      ...lengths,
      [8, 0],
      [4, Math.min(start, MAX_32)],
    );
    this.#directory.push(Buffer.concat([entry, name, extra]));
    return crc;
  }

  *end(): Iterable<Buffer> {
    const [count, start] = [this.#directory.length, this.#position];
    yield this.#counted(Buffer.concat(this.#directory));
    const sizeBytes = this.#position - start;
    if (count >= MAX_16 || start >= MAX_32) {
      const versions: Field[] = [
        [2, ZIP64_VERSION],
        [2, ZIP64_VERSION],
      ];
      yield pack(
        [4, 0x06064b50],
        [8, 44],
        ...versions,
        [8, 0],
        [8, count],
        [8, count],
        [8, sizeBytes],
        [8, start],
      );
      yield pack([4, 0x07064b50], [4, 0], [8, this.#position], [4, 1]);
    }
    const entries: Field = [2, Math.min(count, MAX_16)];
    yield pack(
      [4, 0x06054b50],
      [4, 0],
      entries,
      entries,
      [4, sizeBytes],
      [4, Math.min(start, MAX_32)],
      [2, 0],
    );
  }

  #counted(chunk: Buffer): Buffer {
    this.#position += chunk.length;
    return chunk;
  }
}
