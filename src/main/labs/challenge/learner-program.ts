import { OUTSIDE_HOST } from '../../../shared/faults/reach.ts';
import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Clock } from '../../runtime/clock.ts';

/** Longer than clients back off for, with and without a connection to some broker. */
const PATIENCE_MS = { connected: 20_000, gone: 5000 };

/** A program may be waiting for any of these, so its silence counts anew from each. */
const FRESH_STARTS = new Set<ClusterEvent['type']>([
  'fault-struck',
  'fault-ended',
  'node-state-changed',
  'leader-elected',
  'member-joined',
]);

/** What the brokers can tell of a program on their sockets, which never says that it is done. */
export class LearnerProgram {
  hasCome = false;
  readonly #clock: Clock;
  #isConnected = false;
  #activeAtMs = 0;
  #leftAtMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  observe(event: ClusterEvent): void {
    const isWrite = event.type === 'batch-appended' && event.batch.caller === OUTSIDE_HOST;
    if (isWrite || FRESH_STARTS.has(event.type)) this.#activeAtMs = this.#clock.nowMs();
  }

  setConnected(isConnected: boolean): void {
    if (isConnected && !this.hasCome) [this.hasCome, this.#activeAtMs] = [true, this.#clock.nowMs()];
    if (this.#isConnected && !isConnected) this.#leftAtMs = this.#clock.nowMs();
    this.#isConnected = isConnected;
  }

  /** The measure `program`. */
  status(): { isConnected: boolean; quietMs: number; hasStopped: boolean } {
    const nowMs = this.#clock.nowMs();
    const quietMs = this.hasCome ? nowMs - this.#activeAtMs : 0;
    const goneMs = this.#isConnected ? 0 : Math.min(quietMs, nowMs - this.#leftAtMs);
    const hasStopped = quietMs > PATIENCE_MS.connected || goneMs > PATIENCE_MS.gone;
    return { isConnected: this.#isConnected, quietMs, hasStopped };
  }
}
