import { MalformedError, type ByteReader } from '../bytes/byte-reader.ts';

/** Below this, a loop is quicker than a call into the runtime. */
const SHORT_RUN_BYTES = 64;
/** Short runs are copied this much at a time, so a copy can overshoot. The next run writes over the excess. */
export const STRIDE_BYTES = 8;
/** Holds the records of a batch of the default size limit, at the usual ratios. */
const WORKSPACE_BYTES = 4 << 20;

/** Every inflation starts here, so that checking a batch allocates nothing. */
let workspace: Buffer | undefined;

export const wordsOf = (bytes: Buffer): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function copyStrides(
  source: DataView,
  from: number,
  target: DataView,
  to: number,
  length: number,
): void {
  let done = 0;
  do {
    target.setBigInt64(to + done, source.getBigInt64(from + done, true), true);
    done += STRIDE_BYTES;
  } while (done < length);
}

/** The output of snappy or lz4, which both alternate literal bytes with repeats of earlier output. */
export class Inflation {
  length = 0;
  readonly #maxBytes: number;
  /** A stride more than this can be written. */
  capacityBytes: number;
  #bytes: Buffer;
  words: DataView;
  #source: ByteReader | undefined;
  #sourceWords: DataView;

  /** Memory follows what is really produced, never a length that the input claims. */
  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.capacityBytes = Math.min(WORKSPACE_BYTES, maxBytes);
    this.#bytes = workspace ??= Buffer.allocUnsafe(WORKSPACE_BYTES + STRIDE_BYTES);
    this.words = this.#sourceWords = wordsOf(this.#bytes);
  }

  literal(input: ByteReader, length: number): void {
    const from = input.skip(length);
    const to = this.#claim(length);
    if (length > SHORT_RUN_BYTES || input.remaining < STRIDE_BYTES) {
      input.bytes.copy(this.#bytes, to, from, from + length);
      return;
    }
    if (input !== this.#source) [this.#source, this.#sourceWords] = [input, wordsOf(input.bytes)];
    copyStrides(this.#sourceWords, from, this.words, to, length);
  }

  /** A repeat may overlap itself, and reaches no further back than `windowStart`. */
  repeat(distance: number, length: number, windowStart: number): void {
    const from = this.length - distance;
    if (distance === 0 || from < windowStart) throw new MalformedError('A repeat points outside its block.');
    const to = this.#claim(length);
    if (length <= SHORT_RUN_BYTES && distance >= STRIDE_BYTES)
      copyStrides(this.words, from, this.words, to, length);
    else this.#repeatExactly(from, to);
  }

  /** Good until the next inflation. */
  view(): Buffer {
    return this.#bytes.subarray(0, this.length);
  }

  #repeatExactly(from: number, to: number): void {
    const bytes = this.#bytes;
    if (this.length - to <= SHORT_RUN_BYTES) {
      for (let at = to; at < this.length; at++) bytes[at] = bytes[from + at - to] as number;
      return;
    }
    for (let at = to; at < this.length; at += at - from) {
      bytes.copyWithin(at, from, from + Math.min(at - from, this.length - at));
    }
  }

  #claim(length: number): number {
    const start = this.length;
    this.length += length;
    if (this.length > this.capacityBytes) this.#grow(start);
    return start;
  }

  #grow(keptBytes: number): void {
    if (this.length > this.#maxBytes) throw new RangeError('The output is past its limit.');
    this.capacityBytes = Math.min(this.length * 3, this.#maxBytes);
    const larger = Buffer.allocUnsafe(this.capacityBytes + STRIDE_BYTES);
    this.#bytes.copy(larger, 0, 0, keptBytes);
    this.#bytes = larger;
    this.words = wordsOf(larger);
  }
}
