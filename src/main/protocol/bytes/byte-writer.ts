import { ErrorCode, KafkaError } from '../errors.ts';
import { writeInt64 } from './int64.ts';

/** Below this, a copy costs less than one more entry in a vectored write. */
const SHARE_FROM_BYTES = 2048;

export function varlongSize(value: number): number {
  let size = 1;
  for (let limit = 64; value >= limit || value < -limit; limit *= 128) size++;
  return size;
}

/** Writes Kafka's primitives into a buffer that grows. */
export class ByteWriter {
  #bytes: Buffer;
  #position = 0;
  /** Buffers that belong in the output, each with the position that it follows. */
  readonly #shared: { readonly after: number; readonly bytes: Buffer }[] = [];
  #sharedBytes = 0;

  readonly #maxBytes: number;

  /** The limit is on its own memory, so what is shared does not count. */
  constructor(capacity = 256, maxBytes = Infinity) {
    this.#maxBytes = maxBytes;
    this.#bytes = Buffer.allocUnsafe(capacity);
  }

  get length(): number {
    return this.#position + this.#sharedBytes;
  }

  int8(value: number): void {
    const at = this.#claim(1);
    this.#bytes[at] = value;
  }

  int16(value: number): void {
    const at = this.#claim(2);
    this.#bytes.writeInt16BE(value, at);
  }

  int32(value: number): void {
    const at = this.#claim(4);
    this.#bytes.writeInt32BE(value, at);
  }

  int64(value: number): void {
    const at = this.#claim(8);
    writeInt64(this.#bytes, value, at);
  }

  unsignedVarint(value: number): void {
    for (; value >= 0x80; value = Math.floor(value / 128)) this.int8(value | 0x80);
    this.int8(value);
  }

  /** Zigzag. A varint is the same bytes as the varlong of the same value. */
  varlong(value: number): void {
    const magnitude = value < 0 ? -value - 1 : value;
    const first = ((magnitude & 0x3f) << 1) | (value < 0 ? 1 : 0);
    if (magnitude < 64) return this.int8(first);
    this.int8(first | 0x80);
    this.unsignedVarint(Math.floor(magnitude / 64));
  }

  text(value: string, byteLength: number, encoding: BufferEncoding = 'utf8'): void {
    const at = this.#claim(byteLength);
    this.#bytes.write(value, at, byteLength, encoding);
  }

  copy(bytes: Buffer): void {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** Like `copy`, but large bytes are kept by reference and must not change afterwards. */
  share(bytes: Buffer): void {
    if (bytes.length < SHARE_FROM_BYTES) return this.copy(bytes);
    this.#shared.push({ after: this.#position, bytes });
    this.#sharedBytes += bytes.length;
  }

  /** What was written, in order, with no copy. */
  chunks(): [Buffer, ...Buffer[]] {
    const chunks: [Buffer, ...Buffer[]] = [this.#bytes.subarray(0, this.#shared[0]?.after ?? this.#position)];
    this.#shared.forEach(({ after, bytes }, index) => {
      const end = this.#shared[index + 1]?.after ?? this.#position;
      chunks.push(bytes);
      if (end > after) chunks.push(this.#bytes.subarray(after, end));
    });
    return chunks;
  }

  toBuffer(): Buffer {
    return joinChunks(this.chunks());
  }

  /** May replace the buffer, so call it before reading `#bytes`. */
  #claim(length: number): number {
    const start = this.#position;
    this.#position += length;
    if (this.#position > this.#bytes.length) {
      if (this.#position > this.#maxBytes)
        throw new KafkaError(ErrorCode.MESSAGE_TOO_LARGE, `The message is over ${this.#maxBytes} bytes.`);
      const larger = Buffer.allocUnsafe(
        Math.min(Math.max(this.#position, this.#bytes.length * 2), this.#maxBytes),
      );
      this.#bytes.copy(larger, 0, 0, start);
      this.#bytes = larger;
    }
    return start;
  }
}

/** Copies only if there is more than one. */
export function joinChunks(chunks: readonly Buffer[]): Buffer {
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}
