import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { Inflation } from './inflation.ts';

/** Java frames snappy as the xerial library does: this magic, two int32 versions, then blocks with lengths. */
const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER = Buffer.concat([XERIAL_MAGIC, Buffer.from([0, 0, 0, 1, 0, 0, 0, 1])]);

export function xerialFrame(block: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeInt32BE(block.length);
  return Buffer.concat([XERIAL_HEADER, length, block]);
}

/** Reads Java's framing, or the bare block that librdkafka and franz-go send. */
export function inflateSnappy(bytes: Buffer, maxBytes: number): Buffer {
  const output = new Inflation(maxBytes);
  const input = new ByteReader(bytes);
  if (XERIAL_MAGIC.equals(bytes.subarray(0, XERIAL_MAGIC.length))) {
    input.skip(XERIAL_HEADER.length);
    while (input.remaining > 0) inflateBlock(new ByteReader(input.view(input.int32())), output);
  } else {
    inflateBlock(input, output);
  }
  return output.view();
}

function inflateBlock(input: ByteReader, output: Inflation): void {
  const start = output.length;
  const declaredBytes = input.unsignedVarint();
  while (input.remaining > 0) {
    const tag = input.uint8();
    const kind = tag & 3;
    const size = tag >> 2;
    if (kind === 0) output.literal(input, 1 + (size < 60 ? size : input.littleEndian(size - 59)));
    else if (kind === 1) output.repeat(((size >> 3) << 8) | input.uint8(), 4 + (size & 7), start);
    else output.repeat(input.littleEndian(kind === 2 ? 2 : 4), 1 + size, start);
  }
  if (output.length - start !== declaredBytes)
    throw new MalformedError('A block is not of its declared length.');
}
