import type { Fault } from '../../shared/cluster/commands.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import type { ControlEvent } from '../../shared/events/cluster.ts';
import type { LeaderFate } from '../../shared/ledger/causes.ts';

const TRANSIT_LIMIT_MS = 2000;

/** The nodes that are down and the faults in force, which explain what happens to a partition. */
export class Conditions {
  readonly #faults = new Map<number, Fault>();
  /** Kept while the broker starts again, as the controller may only then notice that it was gone. */
  readonly #mishaps = new Map<number, LeaderFate>();

  observe(event: ControlEvent): void {
    if (event.type === 'fault-started') this.#faults.set(event.faultId, event.fault);
    else if (event.type === 'fault-ended') this.#faults.delete(event.faultId);
    else if (event.type === 'node-state-changed') this.#onState(event.nodeId, event.state);
  }

  fateOf(brokerId: number): LeaderFate {
    const isCutOff = this.#faults
      .values()
      .some((fault) =>
        fault.type === 'net.isolate'
          ? fault.nodeId === brokerId
          : fault.type === 'net.cut' &&
            typeof fault.from === typeof fault.to &&
            [fault.from, fault.to].includes(brokerId),
      );
    return this.#mishaps.get(brokerId) ?? (isCutOff ? 'cut-off' : 'replaced');
  }

  /** How long a request may be on its way before it counts as gone. */
  transitLimitMs(): number {
    const delaysMs = this.#faults.values().map((fault) => (fault.type === 'net.delay' ? fault.delayMs : 0));
    return delaysMs.reduce((sum, delayMs) => sum + delayMs, TRANSIT_LIMIT_MS);
  }

  #onState(nodeId: number, state: NodeState): void {
    if (state === 'running') this.#mishaps.delete(nodeId);
    else if (state !== 'starting') this.#mishaps.set(nodeId, state === 'stopping' ? 'stopped' : state);
  }
}
