import { ErrorCode, KafkaError } from '../errors.ts';
import { readInt64, saturate } from './int64.ts';

/** Bytes that do not follow their format. */
export class MalformedError extends KafkaError {
  constructor(message: string) {
    super(ErrorCode.INVALID_RECORD, message);
  }
}

/** Reads Kafka's primitives. Every length is checked against the bytes that are there before it is used. */
export class ByteReader {
  readonly bytes: Buffer;
  position: number;

  constructor(bytes: Buffer, position = 0) {
    this.bytes = bytes;
    this.position = position;
  }

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  /** Steps over some bytes, and returns where they began. */
  skip(length: number): number {
    const start = this.position;
    if (length < 0 || length > this.bytes.length - start) {
      throw new MalformedError(
        `Expected ${length} bytes at position ${start}, but ${this.remaining} remain.`,
      );
    }
    this.position = start + length;
    return start;
  }

  /** Shares memory with the source. */
  view(length: number): Buffer {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  text(length: number, encoding: BufferEncoding = 'utf8'): string {
    return this.bytes.toString(encoding, this.skip(length), this.position);
  }

  uint8(): number {
    const byte = this.bytes[this.position++];
    if (byte === undefined)
      throw new MalformedError(`The data ends early, after ${this.bytes.length} bytes.`);
    return byte;
  }

  int8(): number {
    return (this.uint8() << 24) >> 24;
  }

  int16(): number {
    return this.bytes.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.bytes.readInt32BE(this.skip(4));
  }

  int64(): number {
    return readInt64(this.bytes, this.skip(8));
  }

  littleEndian(length: number): number {
    return this.bytes.readUIntLE(this.skip(length), length);
  }

  unsignedVarint(): number {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.uint8();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
    throw new MalformedError('A varint is longer than 5 bytes.');
  }

  varint(): number {
    const zigzag = this.unsignedVarint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  varlong(): number {
    // The sign is taken off first, so that the magnitude has all 53 bits of a number.
    const first = this.uint8();
    let magnitude = (first & 0x7f) >> 1;
    for (let byte = first, scale = 64; byte >= 0x80; scale *= 128) {
      if (scale > 2 ** 62) throw new MalformedError('A varlong is longer than 10 bytes.');
      byte = this.uint8();
      magnitude += (byte & 0x7f) * scale;
    }
    return saturate(first & 1 ? -magnitude - 1 : magnitude);
  }
}
