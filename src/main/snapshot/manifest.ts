import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { summarySchema } from '../../shared/snapshots/summary.ts';
import { DATABASE_FILES, MOMENT_FILE } from '../world/saved/capture.ts';

const FORMAT = 'brokerlab-snapshot';
export const FORMAT_VERSION = 1;
export const MANIFEST_FILE = 'manifest.json';

export const REQUIRED_FILES = [...Object.values(DATABASE_FILES), MOMENT_FILE];

export const MAX_FILES = 1_000_000;
export const MAX_JSON_BYTES = 128 << 20;

const BROKER_FILE = /^broker-\d+(\/(?!\.+(\/|$))[\w.-]+){1,3}$/;

/** Every name that a cluster's folder can hold. None leads out of it, on any system. */
export const isClusterFile = (path: string): boolean =>
  REQUIRED_FILES.includes(path) || BROKER_FILE.test(path);

export const contentsSchema = z.object({
  summary: summarySchema,
  files: z.array(z.object({ path: z.string(), sizeBytes: z.int().min(0), crc32: z.uint32() })).max(MAX_FILES),
});

export type Contents = z.output<typeof contentsSchema>;

/** Read first, and the same in every version. */
export const envelopeSchema = z.looseObject({
  format: z.literal(FORMAT),
  version: z.int().min(1),
  /** Of the other fields as compact JSON, in their order. */
  crc32: z.unknown(),
});

export const checksumOf = (contents: object): number => crc32(JSON.stringify(contents));

export function manifestOf(contents: Contents): Buffer {
  const envelope = { format: FORMAT, version: FORMAT_VERSION, crc32: checksumOf(contents) };
  return Buffer.from(JSON.stringify({ ...envelope, ...contents }));
}

export const totalBytesOf = (files: readonly { sizeBytes: number }[]): number =>
  files.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
