import { MalformedError } from '../bytes/byte-reader.ts';
import { ByteWriter, joinChunks } from '../bytes/byte-writer.ts';

const LENGTH_BYTES = 4;
/** A frame gets its buffer once this share of it is here, so memory never follows a length that is only claimed. */
const EARNEST_SHARE = 1 / 32;

/**
 * Cuts a stream into frames, each of which follows its int32 length. A frame is a view of what arrived, or else
 * has a buffer of its own, which the rest of it can be read into.
 */
export class FrameSplitter {
  readonly #maxFrameBytes: number;
  readonly #chunks: Buffer[] = [];
  #bufferedBytes = 0;
  #frameBytes: number | undefined;
  /** The buffer of the frame that is under way. Its filled part is the only chunk. */
  #frame: Buffer | undefined;

  constructor(maxFrameBytes: number) {
    this.#maxFrameBytes = maxFrameBytes;
  }

  push(bytes: Buffer): void {
    this.#bufferedBytes += bytes.length;
    if (this.#frame) this.#chunks[0] = this.#frame.subarray(0, this.#bufferedBytes);
    else this.#chunks.push(bytes);
    this.#frame = this.#bufferedBytes === this.#frameBytes ? undefined : this.#frame;
  }

  /** Where the rest of the frame belongs. If it gives a place, the next push must be of the start of that. */
  room(): Buffer | undefined {
    const frameBytes = this.#frameBytes ?? 0;
    if (this.#bufferedBytes >= frameBytes || this.#bufferedBytes < frameBytes * EARNEST_SHARE)
      return undefined;
    if (!this.#frame) {
      this.#frame = Buffer.allocUnsafeSlow(frameBytes);
      let at = 0;
      for (const chunk of this.#chunks.splice(0)) at += chunk.copy(this.#frame, at);
      this.#chunks.push(this.#frame.subarray(0, at));
    }
    return this.#frame.subarray(this.#bufferedBytes);
  }

  /** The next frame, if all of it is here. Throws MalformedError as soon as a length is out of range. */
  next(): Buffer | undefined {
    this.#frameBytes ??= this.#take(LENGTH_BYTES)?.readInt32BE();
    if (this.#frameBytes === undefined) return undefined;
    if (this.#frameBytes < 0 || this.#frameBytes > this.#maxFrameBytes) {
      throw new MalformedError(
        `A frame claims ${this.#frameBytes} bytes; the limit is ${this.#maxFrameBytes}.`,
      );
    }
    const frame = this.#take(this.#frameBytes);
    if (frame) this.#frameBytes = undefined;
    return frame;
  }

  #take(length: number): Buffer | undefined {
    if (this.#bufferedBytes < length) return undefined;
    this.#bufferedBytes -= length;
    const parts: Buffer[] = [];
    let missing = length;
    for (const chunk of this.#chunks) {
      if (chunk.length > missing) break;
      parts.push(chunk);
      missing -= chunk.length;
    }
    this.#chunks.splice(0, parts.length);
    const [split] = this.#chunks;
    if (split && missing > 0) {
      parts.push(split.subarray(0, missing));
      this.#chunks[0] = split.subarray(missing);
    }
    return joinChunks(parts);
  }
}

export function writeFrame(writeContents: (out: ByteWriter) => void, maxBytes?: number): Buffer[] {
  const out = new ByteWriter(undefined, maxBytes);
  out.int32(0);
  writeContents(out);
  const chunks = out.chunks();
  chunks[0].writeInt32BE(out.length - LENGTH_BYTES);
  return chunks;
}
