import type { WorkbenchState } from '../../shared/state.ts';
import type { StateRevision } from '../../shared/wire.ts';

const SHORTEST_GAP_MS = 100;
/** A large cluster is published less often, so that watching it takes a small share of the time. */
const GAP_PER_COST = 20;

/** Reads the state only while somebody waits for it and it may have changed, and publishes it only if it did. */
export class StatePublisher {
  readonly #read: () => WorkbenchState;
  readonly #watchers = new Set<(next: StateRevision) => void>();
  #latest: (StateRevision & { text: string }) | undefined;
  #stale = true;
  #notBeforeMs = 0;
  #scheduled = false;

  constructor(read: () => WorkbenchState) {
    this.#read = read;
  }

  readonly invalidate = (): void => {
    this.#stale = true;
    this.#schedule();
  };

  /** The first revision other than the one seen. It never comes if the watcher leaves first. */
  next(seen: unknown, left?: AbortSignal): Promise<StateRevision> {
    return new Promise((resolve) => {
      const forget = (): void => {
        this.#watchers.delete(watcher);
        left?.removeEventListener('abort', forget);
      };
      const watcher = ({ revision, state }: StateRevision): void => {
        if (revision === seen) return;
        forget();
        resolve({ revision, state });
      };
      this.#watchers.add(watcher);
      left?.addEventListener('abort', forget);
      if (this.#stale || !this.#latest) this.#schedule();
      else watcher(this.#latest);
    });
  }

  #schedule(): void {
    if (this.#scheduled || this.#watchers.size === 0) return;
    this.#scheduled = true;
    setTimeout(this.#publish, Math.max(0, this.#notBeforeMs - performance.now()));
  }

  readonly #publish = (): void => {
    this.#scheduled = false;
    if (this.#watchers.size === 0) return;
    this.#stale = false;
    const startMs = performance.now();
    const state = this.#read();
    const text = JSON.stringify(state);
    const endMs = performance.now();
    this.#notBeforeMs = endMs + Math.max(SHORTEST_GAP_MS, GAP_PER_COST * (endMs - startMs));
    if (text !== this.#latest?.text)
      this.#latest = { revision: (this.#latest?.revision ?? 0) + 1, state, text };
    for (const watcher of this.#watchers) watcher(this.#latest);
  };
}
