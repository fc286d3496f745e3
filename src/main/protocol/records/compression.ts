import { createRequire } from 'node:module';
import { countBuffer } from '../../runtime/collector.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import type { Codec } from './batch.ts';
import { inflateLz4 } from './lz4.ts';
import { inflateSnappy, xerialFrame } from './snappy.ts';

/** The most that the records of one batch may inflate to. */
const MAX_INFLATED_BYTES = 128 * 1024 * 1024;

// Loaded on first use, and synchronously, since the engine has no promises.
const load = createRequire(import.meta.url);
let wasmModule: typeof import('@platformatic/wasm-utils') | undefined;
const wasm = () => (wasmModule ??= load('@platformatic/wasm-utils') as NonNullable<typeof wasmModule>);
const zlib = () => process.getBuiltinModule('node:zlib');

interface Compression {
  deflate(bytes: Buffer): Buffer;
  /** Throws a RangeError rather than allocate more than the limit. */
  inflate(bytes: Buffer, maxOutputLength: number): Buffer;
  /** `inflate` gives memory that it will use again. */
  lends?: true;
}

// The WebAssembly module only compresses. Its decoders take no limit, and each bad input traps and leaks
// some of its stack, until it fails for good input too.
const COMPRESSIONS: Record<Codec, Compression> = {
  none: { deflate: (bytes) => bytes, inflate: (bytes) => bytes },
  gzip: {
    deflate: (bytes) => zlib().gzipSync(bytes),
    inflate: (bytes, maxOutputLength) => zlib().gunzipSync(bytes, { maxOutputLength }),
  },
  snappy: {
    deflate: (bytes) => xerialFrame(wasm().snappyCompress(bytes)),
    inflate: inflateSnappy,
    lends: true,
  },
  lz4: { deflate: (bytes) => wasm().lz4Compress(bytes), inflate: inflateLz4, lends: true },
  zstd: {
    deflate: (bytes) => zlib().zstdCompressSync(bytes),
    inflate: (bytes, maxOutputLength) => zlib().zstdDecompressSync(bytes, { maxOutputLength }),
  },
};

export function compress(codec: Codec, bytes: Buffer): Buffer {
  return bytes.length === 0 ? bytes : COMPRESSIONS[codec].deflate(bytes);
}

let inflatedSoFar = 0;

/** A meter of the work done so far. Only the difference of two readings within one event means anything. */
export const inflatedBytes = (): number => inflatedSoFar;

/** A borrowed result is good only until the next call. */
export function decompress(
  codec: Codec,
  bytes: Buffer,
  maxBytes = MAX_INFLATED_BYTES,
  borrow = false,
): Buffer {
  if (bytes.length === 0 || codec === 'none') return bytes;
  try {
    const inflated = COMPRESSIONS[codec].inflate(bytes, maxBytes);
    inflatedSoFar += inflated.length;
    const { lends } = COMPRESSIONS[codec];
    if (lends && borrow) return inflated;
    countBuffer(inflated.length);
    return lends ? Buffer.from(inflated) : inflated;
  } catch (error) {
    // How far it got is not known.
    inflatedSoFar += maxBytes;
    if (error instanceof RangeError) {
      throw new KafkaError(ErrorCode.MESSAGE_TOO_LARGE, `The batch inflates to more than ${maxBytes} bytes.`);
    }
    throw new KafkaError(
      ErrorCode.INVALID_RECORD,
      `The batch is not valid ${codec}: ${(error as Error).message}`,
    );
  }
}
