import type { ProducedBatch } from '../../../shared/events/cluster.ts';

/** One connection of a client to a broker. Whoever follows it keeps what it knows under this object. */
export interface Link {
  readonly brokerId: number;
  closedAtMs?: number;
  /** Its broker died, or gave up coordinating: whether it closes says nothing of the client. */
  isStale?: true;
}

const MAX_CLOSED = 1000;

/** The open connections, and the last to close, whose queued requests are still carried out. A broker numbers them afresh in each of its lives. */
export class Links {
  readonly #byBroker = new Map<number, Map<number, Link>>();
  readonly #closed: { links: Map<number, Link> | undefined; connectionId: number }[] = [];

  open(brokerId: number, connectionId: number): Link {
    let links = this.#byBroker.get(brokerId);
    if (!links) this.#byBroker.set(brokerId, (links = new Map<number, Link>()));
    let link = links.get(connectionId);
    if (!link) links.set(connectionId, (link = { brokerId }));
    return link;
  }

  of({ replica, connectionId }: Pick<ProducedBatch, 'replica' | 'connectionId'>): Link {
    return this.open(replica.brokerId, connectionId);
  }

  to(brokerId: number): Link[] {
    const links = [...(this.#byBroker.get(brokerId)?.values() ?? [])];
    return links.filter(({ closedAtMs }) => closedAtMs === undefined);
  }

  close(brokerId: number, connectionId: number, nowMs: number): Link {
    const link = this.open(brokerId, connectionId);
    link.closedAtMs = nowMs;
    this.#closed.push({ links: this.#byBroker.get(brokerId), connectionId });
    const oldest = this.#closed.length > MAX_CLOSED ? this.#closed.shift() : undefined;
    oldest?.links?.delete(oldest.connectionId);
    return link;
  }

  markStale(brokerId: number): void {
    for (const link of this.to(brokerId)) link.isStale = true;
  }

  forget(brokerId: number): void {
    this.markStale(brokerId);
    this.#byBroker.delete(brokerId);
  }
}
