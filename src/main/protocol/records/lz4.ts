import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { Inflation } from './inflation.ts';

const FRAME_MAGIC = 0x184d2204;
const Flag = { independentBlocks: 0x20, blockChecksums: 0x10, contentSize: 0x08 } as const;
const STORED_BLOCK = 0x80000000;
const MIN_REPEAT_BYTES = 4;

/** Reads one lz4 frame. Its checksums are skipped, as the batch's CRC covers the same bytes. */
export function inflateLz4(bytes: Buffer, maxBytes: number): Buffer {
  const input = new ByteReader(bytes);
  if (input.littleEndian(4) !== FRAME_MAGIC)
    throw new MalformedError('The frame has the wrong magic number.');
  const flags = input.uint8();
  // No Java consumer could read such a batch.
  if (!(flags & Flag.independentBlocks)) throw new MalformedError('Linked blocks are not supported.');
  input.skip(flags & Flag.contentSize ? 10 : 2);

  const output = new Inflation(bytes.length, maxBytes);
  for (let size = input.littleEndian(4); size !== 0; size = input.littleEndian(4)) {
    if (size >= STORED_BLOCK) output.literal(input, size - STORED_BLOCK);
    else inflateBlock(new ByteReader(input.view(size)), output);
    if (flags & Flag.blockChecksums) input.skip(4);
  }
  return output.toBuffer();
}

function inflateBlock(input: ByteReader, output: Inflation): void {
  const start = output.length;
  for (;;) {
    const token = input.uint8();
    output.literal(input, readLength(input, token >> 4));
    if (input.remaining === 0) return;
    const distance = input.uint8() | (input.uint8() << 8);
    output.repeat(distance, MIN_REPEAT_BYTES + readLength(input, token & 0x0f), start);
  }
}

/** A full nibble goes on in the bytes that follow, up to the first that is not full. */
function readLength(input: ByteReader, nibble: number): number {
  let length = nibble;
  for (let byte = nibble === 0x0f ? 0xff : 0; byte === 0xff; length += byte) byte = input.uint8();
  return length;
}
