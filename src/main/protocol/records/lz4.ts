import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { copyStrides, Inflation, STRIDE_BYTES, wordsOf } from './inflation.ts';

const FRAME_MAGIC = 0x184d2204;
const Flag = { independentBlocks: 0x20, blockChecksums: 0x10, contentSize: 0x08 } as const;
const STORED_BLOCK = 0x80000000;
const MIN_REPEAT_BYTES = 4;
/** More than a sequence reads or writes whose two lengths have one extra byte each at most. */
const SHORT_SEQUENCE_BYTES = 560;

/** Reads one lz4 frame. Its checksums are skipped, as the batch's CRC covers the same bytes. */
export function inflateLz4(bytes: Buffer, maxBytes: number): Buffer {
  const input = new ByteReader(bytes);
  if (input.littleEndian(4) !== FRAME_MAGIC)
    throw new MalformedError('The frame has the wrong magic number.');
  const flags = input.uint8();
  // No Java consumer could read such a batch.
  if (!(flags & Flag.independentBlocks)) throw new MalformedError('Linked blocks are not supported.');
  input.skip(flags & Flag.contentSize ? 10 : 2);

  const output = new Inflation(maxBytes);
  for (let size = input.littleEndian(4); size !== 0; size = input.littleEndian(4)) {
    if (size >= STORED_BLOCK) output.literal(input, size - STORED_BLOCK);
    else inflateBlock(new ByteReader(input.view(size)), output);
    if (flags & Flag.blockChecksums) input.skip(4);
  }
  return output.view();
}

function inflateBlock(input: ByteReader, output: Inflation): void {
  const start = output.length;
  const source = wordsOf(input.bytes);
  for (;;) {
    inflateShortSequences(input, source, output, start);
    const token = input.uint8();
    output.literal(input, readLength(input, token >> 4));
    if (input.remaining === 0) return;
    const distance = input.uint8() | (input.uint8() << 8);
    output.repeat(distance, MIN_REPEAT_BYTES + readLength(input, token & 0x0f), start);
  }
}

/**
 * Nearly all sequences have short runs, far from the ends of both buffers. This takes those with its positions in
 * registers, and leaves the first that is anything else for the loop above to judge.
 */
function inflateShortSequences(input: ByteReader, source: DataView, output: Inflation, start: number): void {
  const { bytes } = input;
  const { words } = output;
  const inputEnd = bytes.length - SHORT_SEQUENCE_BYTES;
  const outputEnd = output.capacityBytes - SHORT_SEQUENCE_BYTES;
  let at = input.position;
  let to = output.length;
  while (at < inputEnd && to < outputEnd) {
    const token = bytes[at] as number;
    let from = at + 1;
    let literalBytes = token >> 4;
    if (literalBytes === 0x0f) literalBytes += bytes[from++] as number;
    let next = from + literalBytes;
    const distance = source.getUint16(next, true);
    next += 2;
    let repeatBytes = token & 0x0f;
    if (repeatBytes === 0x0f) repeatBytes += bytes[next++] as number;
    const repeatAt = to + literalBytes;
    const isShort = literalBytes < 0x0f + 0xff && repeatBytes < 0x0f + 0xff;
    if (!isShort || distance < STRIDE_BYTES || repeatAt - distance < start) break;
    copyStrides(source, from, words, to, literalBytes);
    copyStrides(words, repeatAt - distance, words, repeatAt, MIN_REPEAT_BYTES + repeatBytes);
    at = next;
    to = repeatAt + MIN_REPEAT_BYTES + repeatBytes;
  }
  input.position = at;
  output.length = to;
}

/** A full nibble goes on in the bytes that follow, up to the first that is not full. */
function readLength(input: ByteReader, nibble: number): number {
  let length = nibble;
  for (let byte = nibble === 0x0f ? 0xff : 0; byte === 0xff; length += byte) byte = input.uint8();
  return length;
}
