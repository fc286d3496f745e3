import type { Disk } from '../../runtime/disk.ts';
import { tryWrite } from './failures.ts';
import { offsetFile, offsetsNamed } from './file-names.ts';
import type { ProducerState } from './producer-state.ts';
import { decodeSnapshot, encodeSnapshot } from './snapshot-format.ts';

const EXTENSION = '.snapshot';
/** Kept besides the one at the start of each segment. */
const RECENT_SNAPSHOTS = 4;

/** The producer state of a log as it stood at some offsets. One that is lost only makes a replay longer. */
export class ProducerSnapshots {
  readonly #disk: Disk;
  readonly #folder: string;
  /** In order. */
  #offsets: number[] = [];

  constructor(disk: Disk, folder: string) {
    this.#disk = disk;
    this.#folder = folder;
  }

  open(names: readonly string[]): void {
    this.#offsets = offsetsNamed(names, EXTENSION);
  }

  /** Returns false if the disk refused it. */
  take(offset: number, state: ProducerState): boolean {
    if (this.#offsets.includes(offset)) return true;
    if (!tryWrite(() => this.#disk.replace(this.#path(offset), encodeSnapshot(state)))) return false;
    this.#offsets.push(offset);
    this.#offsets.sort((a, b) => a - b);
    return true;
  }

  /** The newest sound one between the offsets, both included. A corrupt one is deleted, to be taken again. */
  newest(minOffset: number, maxOffset: number): { offset: number; state: ProducerState } | undefined {
    for (const offset of this.#offsets.toReversed()) {
      if (offset > maxOffset || offset < minOffset) continue;
      const state = decodeSnapshot(this.#disk.readWhole(this.#path(offset)));
      if (state) return { offset, state };
      this.#keep((taken) => taken !== offset);
    }
    return undefined;
  }

  dropAbove(offset: number): void {
    this.#keep((taken) => taken <= offset);
  }

  prune(baseOffsets: readonly number[]): void {
    const recent = this.#offsets.slice(-RECENT_SNAPSHOTS).filter((offset) => offset >= (baseOffsets[0] ?? 0));
    const wanted = new Set([...baseOffsets, ...recent]);
    this.#keep((offset) => wanted.has(offset));
  }

  #keep(isWanted: (offset: number) => boolean): void {
    for (const offset of this.#offsets) if (!isWanted(offset)) this.#disk.delete(this.#path(offset));
    this.#offsets = this.#offsets.filter(isWanted);
  }

  #path(offset: number): string {
    return offsetFile(this.#folder, offset, EXTENSION);
  }
}
