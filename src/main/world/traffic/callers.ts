import type { LinkStatus, OutsideClientStatus, Party } from '../../../shared/traffic.ts';
import type { Clock } from '../../runtime/clock.ts';
import { OutsideClient } from './outside-client.ts';
import type { TopicNames } from './topic-names.ts';

/** Long enough to see a program that connects, sends one record and leaves. */
export const LINGER_MS = 15_000;
export const MAX_OUTSIDE_CLIENTS = 64;

/** One party's connections, counted by the node that they go to. */
export interface Caller {
  readonly links: Map<number, LinkStatus>;
  readonly outside: { readonly clientId: string; readonly client: OutsideClient } | undefined;
  connectionCount: number;
  leftAtMs: number;
}

/** Whoever has a connection open, or lately had. */
export class Callers {
  readonly #clock: Clock;
  readonly #callers = new Map<Party, Caller>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** An outside client beyond the limit is served like any other, but not shown. */
  join(party: Party, clientId?: string): Caller {
    this.#forgetDeparted();
    const outside = clientId === undefined ? undefined : { clientId, client: new OutsideClient() };
    const caller = this.#callers.get(party) ?? { links: new Map(), outside, connectionCount: 0, leftAtMs: 0 };
    if (!outside || this.#callers.has(party) || this.#makeRoom()) this.#callers.set(party, caller);
    caller.connectionCount++;
    return caller;
  }

  leave(caller: Caller): void {
    caller.connectionCount--;
    caller.leftAtMs = this.#clock.nowMs();
  }

  links(): LinkStatus[] {
    return this.#present().flatMap(({ links }) => Array.from(links.values(), (link) => ({ ...link })));
  }

  outsideClients(names: TopicNames): OutsideClientStatus[] {
    return this.#present().flatMap(({ outside, connectionCount }) =>
      outside
        ? { clientId: outside.clientId, connected: connectionCount > 0, ...outside.client.activities(names) }
        : [],
    );
  }

  #present(): Caller[] {
    return [...this.#callers.values()].filter((caller) => !this.#hasDeparted(caller));
  }

  #hasDeparted({ connectionCount, leftAtMs }: Caller): boolean {
    return connectionCount === 0 && this.#clock.nowMs() - leftAtMs > LINGER_MS;
  }

  #forgetDeparted(): void {
    for (const [party, caller] of this.#callers) if (this.#hasDeparted(caller)) this.#callers.delete(party);
  }

  #makeRoom(): boolean {
    const outsiders = [...this.#callers].filter(([, { outside }]) => outside);
    if (outsiders.length < MAX_OUTSIDE_CLIENTS) return true;
    const lingering = outsiders.find(([, { connectionCount }]) => connectionCount === 0);
    return lingering !== undefined && this.#callers.delete(lingering[0]);
  }
}
