import { crc32 } from 'node:zlib';

const SEED = 0x9747b28c;
const MULTIPLIER = 0x5bd1e995;

/** MurmurHash2 with Kafka's seed, as a signed 32-bit number. */
export function murmur2(bytes: Uint8Array): number {
  const tailStart = bytes.length & ~3;
  let hash = SEED ^ bytes.length;
  for (let at = 0; at < tailStart; at += 4) {
    const word = Math.imul(wordAt(bytes, at), MULTIPLIER);
    hash = Math.imul(hash, MULTIPLIER) ^ Math.imul(word ^ (word >>> 24), MULTIPLIER);
  }
  if (tailStart < bytes.length) hash = Math.imul(hash ^ wordAt(bytes, tailStart), MULTIPLIER);
  hash = Math.imul(hash ^ (hash >>> 13), MULTIPLIER);
  return hash ^ (hash >>> 15);
}

/** Little-endian, with zeros past the end. */
function wordAt(bytes: Uint8Array, at: number): number {
  return (
    (bytes[at] ?? 0) |
    ((bytes[at + 1] ?? 0) << 8) |
    ((bytes[at + 2] ?? 0) << 16) |
    ((bytes[at + 3] ?? 0) << 24)
  );
}

/** Where the Java client sends a key. */
export function murmur2Partition(key: Uint8Array, partitionCount: number): number {
  return (murmur2(key) & 0x7fffffff) % partitionCount;
}

/** Where librdkafka, and so kcat and Confluent's Python, Go and .NET clients, send a key. */
export function crc32Partition(key: Uint8Array, partitionCount: number): number {
  return crc32(key) % partitionCount;
}
