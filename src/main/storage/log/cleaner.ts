import type { OffsetRange } from '../../../shared/events/cluster.ts';
import { INT_MAX } from '../../../shared/settings/setting.ts';
import { isControl, lastOffsetOf } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import type { Task } from '../../runtime/task.ts';
import { tryWrite } from './failures.ts';
import { CLEANED } from './file-names.ts';
import { KeyMap } from './key-map.ts';
import type { LocalLog } from './local-log.ts';
import type { Log } from './log.ts';
import { readAsEvents, scan } from './scan.ts';
import { swapIn } from './segment-swap.ts';
import type { Segment } from './segment.ts';
import { AbortedBatches, OffsetRanges, Sieve } from './sieve.ts';

/** Of log between two events. Its records take a few milliseconds to sift. */
const SLICE_BYTES = 128 * 1024;

/** One pass of compaction over one log. It gives up if a truncation or retention takes what it works on. */
export class Cleaning {
  readonly #log: Log;
  readonly #local: LocalLog;
  readonly #plan: OffsetRange;
  readonly #truncations: number;
  /** Those that it has yet to replace. */
  #segments: readonly Segment[];

  constructor(log: Log, plan: OffsetRange) {
    this.#log = log;
    this.#local = log.local;
    this.#plan = plan;
    this.#truncations = this.#local.truncations;
    this.#segments = this.#local.segments.filter((segment) => segment.baseOffset < plan.endOffset);
  }

  get #isVoid(): boolean {
    return (
      !this.#log.health.isUsable ||
      this.#local.truncations !== this.#truncations ||
      this.#segments[0]?.retired === true
    );
  }

  *run(): Task {
    try {
      yield* this.#clean();
    } catch (error) {
      if (!this.#isVoid) throw error;
    }
  }

  *#clean(): Task {
    const log = this.#log;
    const { context, settings } = this.#local;
    // The plan relies on the recovery point, so the next start must know it.
    context.checkpoints.saveAll();
    const aborted = log.abortedTransactions(this.#local.firstOffset, this.#segments.at(-1)?.endOffset ?? 0);
    const keys = yield* this.#mapKeys(new AbortedBatches(aborted));
    const sieve = new Sieve({
      keys,
      producers: log.producers,
      wallMs: context.process.wallMs(),
      deleteRetentionMs: settings['delete.retention.ms'],
    });
    const abortedBatches = new AbortedBatches(aborted);
    while (!this.#isVoid && (this.#segments[0]?.baseOffset ?? Infinity) < keys.endOffset) {
      const group = firstGroup(this.#segments, keys.endOffset, settings['segment.bytes']);
      if (!(yield* this.#replace(group, sieve, abortedBatches))) return;
    }
    if (this.#isVoid) return;
    log.firstDirtyOffset = keys.endOffset;
    context.checkpoints.save('firstDirtyOffset');
  }

  *#mapKeys(aborted: AbortedBatches): Task<KeyMap> {
    const { startOffset, endOffset } = this.#plan;
    const keys = new KeyMap(startOffset);
    const isWanted = (header: Buffer): boolean => !keys.isFull && lastOffsetOf(header) < endOffset;
    for (const segment of this.#segments.filter((segment) => segment.endOffset > startOffset)) {
      yield* this.#scan(segment, isWanted, (batch) => {
        if (lastOffsetOf(batch) < startOffset) return;
        keys.endOffset = lastOffsetOf(batch) + 1;
        if (isControl(batch) || aborted.transactionOf(batch)) return;
        for (const cursor = new RecordCursor(batch); cursor.next();) keys.add(cursor.record());
      });
    }
    return keys;
  }

  /** Returns false if the cleaning has become void. */
  *#replace(group: readonly Segment[], sieve: Sieve, aborted: AbortedBatches): Task<boolean> {
    const local = this.#local;
    const startOffset = group[0]?.baseOffset ?? 0;
    const endOffset = group.at(-1)?.endOffset ?? 0;
    const intervalBytes = local.settings['index.interval.bytes'];
    const cleaned = local.newSegment(startOffset, CLEANED);
    const discard = () => local.removed || tryWrite(() => local.folder.deleteSegment(startOffset, CLEANED));
    let changed = group.length > 1;
    [sieve.removed, sieve.expiredTombstones] = [new OffsetRanges(), new OffsetRanges()];
    try {
      discard();
      for (const segment of group) {
        yield* this.#scan(
          segment,
          () => true,
          (batch) => {
            const transaction = aborted.transactionOf(batch);
            const kept = sieve.sift(batch, transaction !== undefined, lastOffsetOf(batch) + 1 === endOffset);
            changed ||= kept !== batch;
            if (!kept) return;
            cleaned.append([kept], intervalBytes);
            if (transaction?.lastOffset === lastOffsetOf(kept)) cleaned.indexes.addAborted(transaction);
          },
        );
      }
      if (changed && !this.#isVoid) {
        cleaned.indexes.indexMaxTimestamp();
        cleaned.saveIndexes();
        yield* cleaned.flush();
      }
    } catch (error) {
      discard();
      throw error;
    }
    const isVoid = this.#isVoid;
    this.#segments = this.#segments.slice(group.length);
    if (isVoid || !changed) {
      discard();
      return !isVoid;
    }
    this.#log.health.change(() => swapIn(local, cleaned, group));
    const { removed, expiredTombstones } = sieve;
    local.emit({
      type: 'log-cleaned',
      startOffset,
      endOffset,
      bytesBefore: group.reduce((sum, segment) => sum + segment.sizeBytes, 0),
      bytesAfter: cleaned.sizeBytes,
      removedRecords: removed.count,
      removed: removed.list,
      expiredTombstones: expiredTombstones.list,
      exact: removed.exact && expiredTombstones.exact,
    });
    return true;
  }

  *#scan(segment: Segment, isWanted: (header: Buffer) => boolean, visit: (batch: Buffer) => void): Task {
    if (this.#isVoid) return;
    const corruptAt = yield* scan(readAsEvents(this.#local.context), segment, {
      position: 0,
      endPosition: segment.sizeBytes,
      endOffset: segment.endOffset,
      chunkBytes: SLICE_BYTES,
      choose: (header) => (!this.#isVoid && isWanted(header) ? 'take' : 'stop'),
      visit: (batch) => this.#isVoid || visit(batch),
    });
    if (corruptAt !== undefined) throw segment.damageAt(corruptAt);
  }
}

/** The segments at the front that fit into one together, even if nothing were removed. */
function firstGroup(segments: readonly Segment[], endOffset: number, maxBytes: number): readonly Segment[] {
  const baseOffset = segments[0]?.baseOffset ?? 0;
  let bytes = 0;
  const count = segments.findIndex((segment, index) => {
    bytes += segment.sizeBytes;
    const fits = bytes <= maxBytes && segment.endOffset - baseOffset <= INT_MAX;
    return index > 0 && (!fits || segment.baseOffset >= endOffset);
  });
  return count < 0 ? segments : segments.slice(0, count);
}
