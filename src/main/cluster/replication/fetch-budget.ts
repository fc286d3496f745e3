import type { Task } from '../../runtime/task.ts';
import type { Log } from '../../storage/log/log.ts';

/** Shares one response's bytes among its partitions. The first batch is exempt, so no reader gets stuck (KIP-74). */
export class FetchBudget {
  usedBytes = 0;
  readonly #maxBytes: number;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  *read(
    log: Log,
    offset: number,
    endOffset: number,
    partitionMaxBytes: number,
  ): Task<{ chunks: Buffer[]; nextOffset: number }> {
    const maxBytes = Math.min(partitionMaxBytes, this.#maxBytes - this.usedBytes);
    const minOneBatch = this.usedBytes === 0;
    if (offset >= endOffset || (maxBytes <= 0 && !minOneBatch)) return { chunks: [], nextOffset: offset };
    const read = yield* log.read(offset, { maxBytes, endOffset, minOneBatch });
    for (const chunk of read.chunks) this.usedBytes += chunk.length;
    return read;
  }
}
