import { hash } from 'node:crypto';
import type { LogRecord } from '../../protocol/records/record.ts';

/** About 100 MB. A log with more new keys than this takes several cleanings. */
const MAX_KEYS = 1_000_000;
const DIGEST_BYTES = 32;

/** The latest offset of each key in the dirty part of a log. */
export class KeyMap {
  /** Every record below this, back to the first dirty one, is in the map. */
  endOffset: number;
  readonly #offsets = new Map<string, number>();

  constructor(startOffset: number) {
    this.endOffset = startOffset;
  }

  get isFull(): boolean {
    return this.#offsets.size >= MAX_KEYS;
  }

  add({ key, offset }: LogRecord): void {
    if (key) this.#offsets.set(nameOf(key), offset);
  }

  /** A record without a key, from before the topic was compacted, is the latest of nothing. */
  isLatest({ key, offset }: LogRecord): boolean {
    return key !== null && offset >= (this.#offsets.get(nameOf(key)) ?? -1);
  }
}

/** A long key is held as its digest, which is longer than any key that is held as it is. */
function nameOf(key: Buffer): string {
  return key.length < DIGEST_BYTES ? key.toString('latin1') : hash('sha256', key, 'binary');
}
