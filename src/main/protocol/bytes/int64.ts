/**
 * An int64 is held as a number. One beyond 2^53 saturates to these, which are written back as Java's
 * Long.MAX_VALUE and Long.MIN_VALUE, since clients use those two to mean "no limit".
 */
const MAX = Number.MAX_SAFE_INTEGER;
const MIN = Number.MIN_SAFE_INTEGER;
const WORD = 2 ** 32;

export function saturate(value: number): number {
  return value > MAX ? MAX : value < MIN ? MIN : value;
}

export function readInt64(bytes: Buffer, at: number): number {
  return saturate(bytes.readInt32BE(at) * WORD + bytes.readUInt32BE(at + 4));
}

export function writeInt64(bytes: Buffer, value: number, at: number): void {
  const high = value >= MAX ? 0x7fffffff : value <= MIN ? -0x80000000 : Math.floor(value / WORD);
  const low = value >= MAX ? 0xffffffff : value <= MIN ? 0 : value >>> 0;
  bytes.writeInt32BE(high, at);
  bytes.writeUInt32BE(low, at + 4);
}
