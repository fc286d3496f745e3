import { applyDelta, deltaOf, type Delta } from '../../shared/delta.ts';
import type { WorkbenchState } from '../../shared/state.ts';
import type { StateRevision, StateWish } from '../../shared/wire.ts';

const SHORTEST_GAP_MS = 100;
/** A large cluster is published less often, so that watching it takes a small share of the time. */
const GAP_PER_COST = 20;

/** Shared by all publishers, so that a page which changes its view never takes one's revision for another's. */
let lastRevision = 0;

interface Published {
  revision: number;
  /** A copy, which the engine cannot change under us. */
  state: WorkbenchState;
  /** How it differs from the revision before. */
  since: number;
  delta: Delta;
}

/** Reads the state only while somebody waits for it and it may have changed, and publishes it only if it did. */
export class StatePublisher {
  readonly #read: () => WorkbenchState;
  readonly #watchers = new Set<(next: Published) => void>();
  #latest: Published | undefined;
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
  next({ seen, now }: StateWish, left?: AbortSignal): Promise<StateRevision> {
    if (now) return Promise.resolve(revisionFor(seen, this.#publish()));
    return new Promise((resolve) => {
      const forget = (): void => {
        this.#watchers.delete(watcher);
        left?.removeEventListener('abort', forget);
      };
      const watcher = (published: Published): void => {
        if (published.revision === seen) return;
        forget();
        resolve(revisionFor(seen, published));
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
    const publish = (): void => {
      this.#scheduled = false;
      if (this.#watchers.size > 0) this.#publish();
    };
    setTimeout(publish, Math.max(0, this.#notBeforeMs - performance.now()));
  }

  #publish(): Published {
    this.#stale = false;
    const startMs = performance.now();
    const before = this.#latest;
    const changes = deltaOf(before?.state, this.#read());
    const latest = (this.#latest = before && !changes ? before : follow(before, changes));
    const endMs = performance.now();
    this.#notBeforeMs = endMs + Math.max(SHORTEST_GAP_MS, GAP_PER_COST * (endMs - startMs));
    for (const watcher of this.#watchers) watcher(latest);
    return latest;
  }
}

function follow(before: Published | undefined, changes: Delta | undefined): Published {
  const delta = JSON.parse(JSON.stringify(changes)) as Delta;
  const state = applyDelta(before?.state, delta) as WorkbenchState;
  return { revision: ++lastRevision, state, since: before?.revision ?? 0, delta };
}

function revisionFor(seen: number, { revision, state, since, delta }: Published): StateRevision {
  if (seen === revision) return { revision, since: seen, delta: { within: [] } };
  return seen === since ? { revision, since, delta } : { revision, since: 0, delta: { is: state } };
}
