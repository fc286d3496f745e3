import { isUtf8 } from 'node:buffer';
import type { Payload } from '../../shared/records.ts';

/** Shows at most `limitBytes` of a key, value or header. */
export function payloadOf(bytes: Uint8Array | null, limitBytes: number): Payload | null {
  if (bytes === null) return null;
  const shown = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, limitBytes));
  const truncated = shown.length < bytes.length;
  const encoding = isUtf8(bytes) ? 'utf8' : 'base64';
  const text = shown.toString(encoding);
  // The limit can fall inside a character.
  const data = truncated ? text.replace(/\uFFFD$/, '') : text;
  return { encoding, data, sizeBytes: bytes.length, truncated };
}

/** For lists of many records, such as a sink or a finding. */
export function briefOf({ key, value }: { key: Uint8Array | null; value: Uint8Array | null }): {
  key: Payload | null;
  value: Payload | null;
} {
  return { key: payloadOf(key, 256), value: payloadOf(value, 1024) };
}
