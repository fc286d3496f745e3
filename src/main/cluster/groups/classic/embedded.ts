import { MalformedError } from '../../../protocol/bytes/byte-reader.ts';

/** Reads what members tell each other through the coordinator. They may send anything, so it can fail. */
export function readEmbedded<T>(struct: { decode(bytes: Buffer): T }, bytes: Buffer): T | undefined {
  try {
    return struct.decode(bytes);
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}
