import type { Route } from '../../shared/faults/reach.ts';
import type { Clock } from './clock.ts';

/** How long a message takes on a route just now. Infinity means that the route is blocked. */
export type DelayMs = (route: Route) => number;

export interface Packet {
  readonly arrive: () => void;
  /** 0 where it takes no time, and unset while it waits for a blocked route. */
  dueMs?: number;
  /** It has arrived, or never will. */
  onGone?: () => void;
}

/** Carries packets in order. As in TCP, a blocked route holds them back and loses none from the middle. */
export class Pipe {
  readonly route: Route;
  readonly #clock: Clock;
  readonly #delayMs: DelayMs;
  readonly #blocked: Set<Pipe>;
  readonly #packets: Packet[] = [];
  #moving = false;

  constructor(route: Route, clock: Clock, delayMs: DelayMs, blocked: Set<Pipe>) {
    this.route = route;
    this.#clock = clock;
    this.#delayMs = delayMs;
    this.#blocked = blocked;
  }

  push(arrive: () => void): Packet {
    const delayMs = this.#delayMs(this.route);
    const dueMs = delayMs === 0 ? 0 : delayMs === Infinity ? undefined : this.#clock.nowMs() + delayMs;
    const packet = { arrive, dueMs };
    this.#packets.push(packet);
    this.move();
    return packet;
  }

  get isBlocked(): boolean {
    return this.#delayMs(this.route) === Infinity;
  }

  /** Loses the packet and those behind it. Something else arrives when it would have. */
  replaceFrom(packet: Packet, arrive: () => void): void {
    const index = this.#packets.indexOf(packet);
    if (index < 0) return;
    const lost = this.#packets.splice(index, Infinity, { arrive, dueMs: packet.dueMs });
    for (const { onGone } of lost) onGone?.();
  }

  /** What has not left when a connection closes never will. */
  discardIfBlocked(): void {
    if (this.isBlocked) this.discard();
  }

  discard(): void {
    for (const { onGone } of this.#packets.splice(0)) onGone?.();
    this.#blocked.delete(this);
  }

  move(): void {
    const packet = this.#packets[0];
    if (this.#moving || !packet) return;
    this.#moving = true;
    const waitMs = packet.dueMs ? packet.dueMs - this.#clock.nowMs() : 0;
    if (waitMs > 0) this.#clock.after(waitMs, this.#land);
    else this.#clock.soon(this.#land);
  }

  readonly #land = (): void => {
    this.#moving = false;
    const packet = this.#packets[0];
    if (!packet) return;
    const delayMs = this.#delayMs(this.route);
    if (delayMs === Infinity) {
      this.#blocked.add(this);
      return;
    }
    if (packet.dueMs === undefined) {
      const dueMs = this.#clock.nowMs() + delayMs;
      for (const held of this.#packets) held.dueMs ??= dueMs;
    } else {
      this.#packets.shift();
      packet.onGone?.();
      packet.arrive();
    }
    this.move();
  };
}
