import { MalformedError, type ByteReader } from '../bytes/byte-reader.ts';

/** Below this, a loop is quicker than a call into the runtime. */
const SHORT_RUN_BYTES = 48;

/** The output of snappy or lz4, which both alternate literal bytes with repeats of earlier output. */
export class Inflation {
  length = 0;
  readonly #maxBytes: number;
  #bytes: Buffer;

  /** Memory follows what is really produced, never a length that the input claims. */
  constructor(inputBytes: number, maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.#bytes = Buffer.allocUnsafe(Math.min(inputBytes * 4, maxBytes));
  }

  literal(input: ByteReader, length: number): void {
    const source = input.bytes;
    const from = input.skip(length);
    const to = this.#claim(length);
    const bytes = this.#bytes;
    if (length > SHORT_RUN_BYTES) source.copy(bytes, to, from, from + length);
    else for (let index = 0; index < length; index++) bytes[to + index] = source[from + index] as number;
  }

  /** A repeat may overlap itself, and reaches no further back than `windowStart`. */
  repeat(distance: number, length: number, windowStart: number): void {
    const from = this.length - distance;
    if (distance === 0 || from < windowStart) throw new MalformedError('A repeat points outside its block.');
    const to = this.#claim(length);
    const bytes = this.#bytes;
    if (length <= SHORT_RUN_BYTES) {
      for (let index = 0; index < length; index++) bytes[to + index] = bytes[from + index] as number;
      return;
    }
    for (let at = to; at < this.length; at += at - from) {
      bytes.copyWithin(at, from, from + Math.min(at - from, this.length - at));
    }
  }

  toBuffer(): Buffer {
    return this.#bytes.subarray(0, this.length);
  }

  #claim(length: number): number {
    const start = this.length;
    this.length += length;
    if (this.length > this.#bytes.length) {
      if (this.length > this.#maxBytes) throw new RangeError('The output is past its limit.');
      const larger = Buffer.allocUnsafe(Math.min(this.length * 4, this.#maxBytes));
      this.#bytes.copy(larger, 0, 0, start);
      this.#bytes = larger;
    }
    return start;
  }
}
