import type { Clock } from './clock.ts';
import type { Host } from './process.ts';

/** One direction of one connection. */
export interface Route {
  readonly from: Host;
  readonly to: Host;
  /** The end that dialled. */
  readonly caller: Host;
  /** What the caller uses the connection for, so that a fault can single it out. */
  readonly purpose: string;
}

/** How long a message takes on a route just now. Infinity means that the route is blocked. */
export type DelayMs = (route: Route) => number;

interface Packet {
  readonly arrive: () => void;
  /** Unset while the packet waits for a blocked route. */
  dueMs?: number;
}

/** Carries packets in order. As in TCP, a blocked route holds them back and loses none from the middle. */
export class Pipe {
  readonly route: Route;
  readonly #clock: Clock;
  readonly #delayMs: DelayMs;
  readonly #blocked: Set<Pipe>;
  #packets: Packet[] = [];
  #moving = false;

  constructor(route: Route, clock: Clock, delayMs: DelayMs, blocked: Set<Pipe>) {
    this.route = route;
    this.#clock = clock;
    this.#delayMs = delayMs;
    this.#blocked = blocked;
  }

  push(arrive: () => void): void {
    const delayMs = this.#delayMs(this.route);
    const dueMs = delayMs === 0 ? 0 : delayMs === Infinity ? undefined : this.#clock.nowMs() + delayMs;
    this.#packets.push({ arrive, dueMs });
    this.move();
  }

  /** What has not left when a connection closes never will. */
  discardIfBlocked(): void {
    if (this.#delayMs(this.route) === Infinity) this.discard();
  }

  discard(): void {
    this.#packets = [];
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
      packet.arrive();
    }
    this.move();
  };
}
