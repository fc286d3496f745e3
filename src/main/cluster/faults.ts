import type { Impairment, Strike } from '../../shared/faults/declaration.ts';
import { affects, delayMsOf, isOn, KIND_BY_TYPE, type Fault } from '../../shared/faults/fault.ts';
import { isNode, type Route } from '../../shared/faults/reach.ts';
import type { ControlEvent } from '../../shared/events/cluster.ts';
import { UserError } from '../../shared/user-error.ts';
import type { RequestMessage } from '../protocol/transport.ts';
import type { Host } from '../runtime/process.ts';
import { INTERNAL_KEY } from './internal-api.ts';

/** The host of the workbench's own requests. No fault touches them, so the user can always look and repair. */
export const OPERATOR_HOST = 'workbench';

export type RequestTrap = Extract<Fault, { api: string }>;

/** The faults in force, and what each does to a message. */
export class Faults {
  readonly #active = new Map<number, Fault>();
  readonly #emit: (event: ControlEvent) => void;
  readonly #onChanged: () => void;
  #nextId = 1;

  constructor(emit: (event: ControlEvent) => void, onChanged: () => void) {
    this.#emit = emit;
    this.#onChanged = onChanged;
  }

  list(): (Fault & { id: number })[] {
    return [...this.#active].map(([id, fault]) => ({ id, ...fault }));
  }

  /** Asking again for a lasting fault changes nothing. */
  add(fault: Fault): void {
    const text = JSON.stringify(fault);
    if (!('api' in fault) && this.#active.values().some((other) => JSON.stringify(other) === text)) return;
    const faultId = this.#nextId++;
    this.#active.set(faultId, fault);
    this.#emit({ type: 'fault-started', faultId, fault });
    this.#onChanged();
  }

  clear(faultId: number): void {
    const fault = this.#active.get(faultId);
    if (!fault) throw new UserError(`There is no fault ${faultId}.`);
    this.#active.delete(faultId);
    this.#emit({ type: 'fault-ended', faultId, fault });
    this.#onChanged();
  }

  clearWhere(matches: (fault: Fault) => boolean): void {
    for (const [faultId, fault] of this.#active) if (matches(fault)) this.clear(faultId);
  }

  impairs(nodeId: number, impairment: Impairment): boolean {
    return this.#active.values().some((fault) => {
      const { effect } = KIND_BY_TYPE[fault.type];
      return effect.does === 'impair' && effect.impairment === impairment && isOn(fault, nodeId);
    });
  }

  /** What the faults add to a message's journey: Infinity if they block it. */
  delayMs(route: Route): number {
    if (this.#active.size === 0 || route.from === route.to || route.caller === OPERATOR_HOST) return 0;
    let delayMs = 0;
    for (const fault of this.#active.values()) {
      if (affects(fault, route)) delayMs += delayMsOf(fault);
    }
    return delayMs;
  }

  /** Whether two nodes can exchange messages, however slowly. */
  connects(a: number, b: number): boolean {
    const isOpen = (from: number, to: number): boolean =>
      this.delayMs({ from, to, caller: a, purpose: 'quorum' }) < Infinity;
    return isOpen(a, b) && isOpen(b, a);
  }

  /** What a trap does to this request, if one catches it. That trap is then one use nearer its end. */
  spring(nodeId: number, caller: Host, request: RequestMessage): Strike | undefined {
    for (const [faultId, fault] of this.#active) {
      const { effect } = KIND_BY_TYPE[fault.type];
      if (effect.does !== 'strike' || !('api' in fault) || !catches(fault, nodeId, caller, request)) continue;
      this.#emit({ type: 'fault-struck', faultId, fault });
      if (fault.count > 1) this.#active.set(faultId, { ...fault, count: fault.count - 1 });
      else this.clear(faultId);
      return effect.strike(fault);
    }
    return undefined;
  }
}

function catches(
  trap: RequestTrap,
  nodeId: number,
  caller: Host,
  { api, clientId }: RequestMessage,
): boolean {
  if (api.name !== trap.api || (trap.nodeId ?? nodeId) !== nodeId || caller === OPERATOR_HOST) return false;
  return trap.clientId === undefined
    ? !isNode(caller) || api.key === INTERNAL_KEY
    : trap.clientId === clientId;
}
