import { MAX_SINK_WRITES } from '../../../shared/actors/sink.ts';
import type { StoredRow } from './sink-store.ts';

/** Which of a sink's kept writes are still rows of its table. It follows from the writes, and is not saved. */
export class SinkKeys {
  readonly #idsByKey = new Map<string, number>();
  readonly #updatedKeys = new Set<string>();
  readonly #gone = new Set<number>();

  /** A row from before the kept writes is forgotten. */
  hasRowFor(identity: string, writeId: number): boolean {
    return (this.#idsByKey.get(identity) ?? -Infinity) >= writeId - MAX_SINK_WRITES;
  }

  wasUpdated(identity: string): boolean {
    return this.#updatedKeys.has(identity);
  }

  isRow(id: number): boolean {
    return !this.#gone.has(id);
  }

  add(write: StoredRow): void {
    if (write.id % MAX_SINK_WRITES === 0) this.#forgetUpTo(write.id - MAX_SINK_WRITES);
    if (write.effect === 'ignored') this.#gone.add(write.id);
    else if (write.key) {
      const identity = identityOf(write);
      if (write.effect === 'updated') {
        this.#gone.add(this.#idsByKey.get(identity) ?? 0);
        this.#updatedKeys.add(identity);
      }
      this.#idsByKey.set(identity, write.id);
    }
  }

  #forgetUpTo(lastId: number): void {
    for (const [identity, id] of this.#idsByKey) if (id <= lastId) this.#idsByKey.delete(identity);
    for (const identity of this.#updatedKeys)
      if (!this.#idsByKey.has(identity)) this.#updatedKeys.delete(identity);
    for (const id of this.#gone) if (id <= lastId) this.#gone.delete(id);
  }
}

export function identityOf({ key, keyDigest }: StoredRow): string {
  return keyDigest ?? `${key?.encoding}:${key?.data}`;
}
