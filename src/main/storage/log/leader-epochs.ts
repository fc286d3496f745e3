import type { EpochStart } from '../../../shared/events/cluster.ts';
import { formatCheckpoint, parseCheckpoint } from './checkpoint-format.ts';

export interface EpochEnd {
  readonly leaderEpoch: number;
  readonly endOffset: number;
}

/**
 * Where each leader epoch starts in a log (KIP-101). It need not be saved until the log is flushed:
 * recovery reads the epochs of later batches from the batches, and an epoch with none ends with its process.
 */
export class LeaderEpochs {
  /** Replaced at each change, so whoever holds on to it has a picture of that moment. */
  entries: readonly EpochStart[] = [];

  get latestEpoch(): number | undefined {
    return this.entries.at(-1)?.epoch;
  }

  assign(epoch: number, startOffset: number): void {
    const latest = this.entries.at(-1);
    if (epoch < 0 || (latest?.epoch === epoch && latest.startOffset <= startOffset)) return;
    const earlier = this.entries.filter((entry) => entry.epoch < epoch && entry.startOffset < startOffset);
    this.entries = [...earlier, { epoch, startOffset }];
  }

  /** The greatest epoch up to the given one, and where it ends. Undefined for one newer than the log knows. */
  endOf(epoch: number, logEndOffset: number): EpochEnd | undefined {
    if (epoch < 0) return undefined;
    if (epoch === this.latestEpoch) return { leaderEpoch: epoch, endOffset: logEndOffset };
    const index = this.entries.findIndex((entry) => entry.epoch > epoch);
    const next = this.entries[index];
    return next && { leaderEpoch: this.entries[index - 1]?.epoch ?? epoch, endOffset: next.startOffset };
  }

  dropFrom(offset: number): void {
    if ((this.entries.at(-1)?.startOffset ?? -1) < offset) return;
    this.entries = this.entries.filter((entry) => entry.startOffset < offset);
  }

  dropBelow(offset: number): void {
    const index = this.entries.findLastIndex((entry) => entry.startOffset <= offset);
    const first = this.entries[index];
    if (!first || (index === 0 && first.startOffset === offset)) return;
    this.entries = [{ epoch: first.epoch, startOffset: offset }, ...this.entries.slice(index + 1)];
  }

  format(): string {
    return formatCheckpoint(this.entries.map(({ epoch, startOffset }) => `${epoch} ${startOffset}`));
  }

  /** Says whether the file could be read. */
  load(file: Buffer | undefined): boolean {
    const lines = parseCheckpoint(file, /^(\d+) (\d+)$/);
    this.entries = (lines ?? []).map(([epoch, start]) => ({
      epoch: Number(epoch),
      startOffset: Number(start),
    }));
    return lines !== undefined;
  }
}
