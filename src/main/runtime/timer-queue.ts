import type { Timer } from './clock.ts';

class QueuedTimer implements Timer {
  /** Position in the heap, or -1 once fired or cancelled. */
  index = -1;
  readonly dueMs: number;
  readonly order: number;
  readonly callback: () => void;
  readonly #queue: TimerQueue;

  constructor(queue: TimerQueue, dueMs: number, order: number, callback: () => void) {
    this.#queue = queue;
    this.dueMs = dueMs;
    this.order = order;
    this.callback = callback;
  }

  cancel(): void {
    this.#queue.remove(this);
  }

  precedes(other: QueuedTimer): boolean {
    return this.dueMs < other.dueMs || (this.dueMs === other.dueMs && this.order < other.order);
  }
}

/**
 * Timers by due time, then by order of creation, which makes a run repeatable.
 * Cancelling removes at once: nearly every request sets a timeout that never fires.
 */
export class TimerQueue {
  readonly #heap: QueuedTimer[] = [];
  #created = 0;

  get nextDueMs(): number {
    return this.#heap[0]?.dueMs ?? Infinity;
  }

  add(dueMs: number, callback: () => void): Timer {
    const timer = new QueuedTimer(this, dueMs, this.#created++, callback);
    this.#settle(timer, this.#heap.length);
    return timer;
  }

  fireNext(): void {
    const timer = this.#heap[0];
    if (!timer) return;
    this.remove(timer);
    timer.callback();
  }

  remove(timer: QueuedTimer): void {
    if (timer.index < 0) return;
    const last = this.#heap.pop();
    if (last && last !== timer) this.#settle(last, timer.index);
    timer.index = -1;
  }

  /** Puts the timer into the hole at `index`, moving the hole up or down until the heap is in order. */
  #settle(timer: QueuedTimer, index: number): void {
    const heap = this.#heap;
    for (;;) {
      const parent = index > 0 ? heap[(index - 1) >> 1] : undefined;
      const left = heap[2 * index + 1];
      const right = heap[2 * index + 2];
      const child = left && right?.precedes(left) ? right : left;
      const next = parent && timer.precedes(parent) ? parent : child?.precedes(timer) ? child : undefined;
      if (!next) break;
      const vacated = next.index;
      heap[index] = next;
      next.index = index;
      index = vacated;
    }
    heap[index] = timer;
    timer.index = index;
  }
}
