import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import type { ControlEvent } from '../../shared/events/cluster.ts';
import { affects, delayMsOf, isOn, type Fault } from '../../shared/faults/fault.ts';
import { EVERY_CLIENT, isNode } from '../../shared/faults/reach.ts';
import type { LeaderFate } from '../../shared/ledger/causes.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Host } from '../runtime/process.ts';

const TRANSIT_LIMIT_MS = 2000;
/** A thawed broker answers what had queued up, and only then learns which of its callers had given up. */
const THAW_MS = 100;

/** The nodes that are down and the faults in force, which explain what happens to a partition. */
export class Conditions {
  readonly #faults = new Map<number, Fault>();
  /** Kept while the broker starts again, as the controller may only then notice that it was gone. */
  readonly #mishaps = new Map<number, LeaderFate>();
  readonly #thawedAtMs = new Map<number, number>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  observe(event: ControlEvent): void {
    if (event.type === 'fault-started') this.#faults.set(event.faultId, event.fault);
    else if (event.type === 'fault-ended') this.#faults.delete(event.faultId);
    else if (event.type === 'node-state-changed') this.#onState(event.nodeId, event.state);
  }

  fateOf(brokerId: number): LeaderFate {
    const isCutOff = this.#faults.values().some((fault) => {
      if (delayMsOf(fault) < Infinity || !isOn(fault, brokerId)) return false;
      if ('from' in fault) return isNode(fault.from) && isNode(fault.to);
      return affects(fault, { from: brokerId, to: CONTROLLER_ID, caller: brokerId, purpose: '' });
    });
    return this.#mishaps.get(brokerId) ?? (isCutOff ? 'cut-off' : 'replaced');
  }

  /** How long a request may be on its way before it counts as gone. */
  transitLimitMs(): number {
    const delaysMs = this.#faults.values().map(delayMsOf).filter(Number.isFinite);
    return delaysMs.reduce((sum, delayMs) => sum + delayMs, TRANSIT_LIMIT_MS);
  }

  /** How long after an answer the broker can still see its caller hang up for want of it. Infinity across a cut. */
  answerDelayMs(brokerId: number, caller: Host): number {
    if (this.#faults.size + this.#mishaps.size + this.#thawedAtMs.size === 0) return 0;
    const sinceThawMs = this.#clock.nowMs() - (this.#thawedAtMs.get(brokerId) ?? -Infinity);
    let delayMs = this.#mishaps.get(brokerId) === 'frozen' || sinceThawMs < THAW_MS ? THAW_MS : 0;
    for (const fault of this.#faults.values()) {
      if (!('bothWays' in fault)) continue;
      const isCaller = (end: Host): boolean => end === caller || end === EVERY_CLIENT;
      const isBack = fault.from === brokerId && isCaller(fault.to);
      if (!isBack && !(fault.bothWays && fault.to === brokerId && isCaller(fault.from))) continue;
      delayMs += delayMsOf(fault) * (fault.bothWays ? 2 : 1);
    }
    return delayMs;
  }

  #onState(nodeId: number, state: NodeState): void {
    if (this.#mishaps.get(nodeId) === 'frozen') this.#thawedAtMs.set(nodeId, this.#clock.nowMs());
    if (state === 'running') this.#mishaps.delete(nodeId);
    else if (state !== 'starting') this.#mishaps.set(nodeId, state === 'stopping' ? 'stopped' : state);
  }
}
