import { LONG_MAX } from '../../../shared/settings/setting.ts';
import type { Timer } from '../../runtime/clock.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { tryTask, tryWrite } from './failures.ts';
import type { LocalLog } from './local-log.ts';

/** Makes a log durable, one round at a time. Those who ask during a round share the next. */
export class Flusher {
  /** The batches below this are durable. */
  flushedOffset = 0;
  /** So are their index entries and epochs, which a full disk can hold up. Recovery trusts what lies below. */
  recoveryPoint = 0;
  readonly #log: LocalLog;
  readonly #roundEnded = new Signal();
  #inRound = false;
  #lastFlushMs: number;
  #timer: Timer | undefined;

  constructor(log: LocalLog) {
    this.#log = log;
    this.#lastFlushMs = log.context.process.nowMs();
  }

  *flushTo(offset: number): Task {
    const log = this.#log;
    const isOwed = (): boolean => !log.removed && this.recoveryPoint < Math.min(offset, log.endOffset);
    while (isOwed()) {
      yield* until(log.context.process, [this.#roundEnded], () => !this.#inRound);
      if (!isOwed()) return;
      this.#inRound = true;
      try {
        const wentThrough = yield* this.#round(offset > log.active.baseOffset ? log.endOffset : offset);
        if (wentThrough) return;
      } catch (error) {
        if (!log.removed) throw error;
      } finally {
        this.#inRound = false;
        this.#roundEnded.notify();
      }
    }
  }

  flushInBackground(offset: number): void {
    this.#log.context.process.soon(() => start(tryTask(this.flushTo(offset))));
  }

  /** Sees to it that what is unflushed now is flushed once flush.ms has passed since the last flush. */
  schedule(flushMs: number): void {
    if (flushMs === LONG_MAX || this.#timer || this.flushedOffset >= this.#log.endOffset) return;
    const { process } = this.#log.context;
    this.#timer = process.after(this.#lastFlushMs + flushMs - process.nowMs(), () => {
      this.#timer = undefined;
      this.#lastFlushMs = process.nowMs();
      this.flushInBackground(this.#log.endOffset);
    });
  }

  /** Makes up for a roll whose flush a crash or a full disk cut short, and follows a change of flush.ms. */
  catchUp(): void {
    const { active, settings } = this.#log;
    if (this.recoveryPoint < active.baseOffset) this.flushInBackground(active.baseOffset);
    this.#timer?.cancel();
    this.#timer = undefined;
    this.schedule(settings['flush.ms']);
  }

  onTruncated(endOffset: number): void {
    this.flushedOffset = Math.min(this.flushedOffset, endOffset);
    this.recoveryPoint = Math.min(this.recoveryPoint, endOffset);
  }

  /** Returns false if a truncation came between, after which the offset means something else. */
  *#round(offset: number): Task<boolean> {
    const log = this.#log;
    const { truncations } = log;
    const segments = log.segments
      .slice(log.indexOfSegment(this.recoveryPoint))
      .filter((segment) => segment.baseOffset < offset);
    const saved = tryWrite(() => log.save());
    // Oldest first, so that a power cut leaves no hole with batches after it.
    for (const part of [log.folder, ...segments]) {
      yield* part.flush();
      if (log.truncations !== truncations) return false;
    }
    this.flushedOffset = Math.max(this.flushedOffset, offset);
    if (saved) this.recoveryPoint = offset;
    this.#lastFlushMs = log.context.process.nowMs();
    return true;
  }
}
