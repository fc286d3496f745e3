import type { Clock, Timer } from './clock.ts';

/** A machine on the network: the id of a broker or controller, or the name of a client. */
export type Host = number | string;

interface PendingTimer {
  readonly timer: Timer;
  index: number;
}

/**
 * One life of a broker, controller or client. Every event reaches its code through here,
 * so freezing it holds them all back, and killing it ends it between any two.
 */
export class Process implements Clock {
  readonly host: Host;
  readonly #clock: Clock;
  /** In no order, and each knows its place: nearly every request sets one and cancels it. */
  readonly #timers: PendingTimer[] = [];
  readonly #exitHandlers = new Set<() => void>();
  #state: 'running' | 'frozen' | 'dead' = 'running';
  #held: (() => void)[] = [];

  constructor(clock: Clock, host: Host) {
    this.#clock = clock;
    this.host = host;
  }

  get state(): 'running' | 'frozen' | 'dead' {
    return this.#state;
  }

  nowMs(): number {
    return this.#clock.nowMs();
  }

  wallMs(): number {
    return this.#clock.wallMs();
  }

  after(delayMs: number, callback: () => void): Timer {
    if (this.#state === 'dead') return { cancel() {} };
    const timer = this.#clock.after(delayMs, () => {
      // It may be cancelled while a freeze holds it back.
      this.deliver(() => this.#forget(pending) && callback());
    });
    const pending = { timer, index: this.#timers.length };
    this.#timers.push(pending);
    return {
      cancel: () => {
        this.#forget(pending);
        timer.cancel();
      },
    };
  }

  /** Repeats until cancelled. The period is asked for each time, so it can follow a setting. */
  every(periodMs: () => number, callback: () => void): Timer {
    const tick = (): void => {
      timer = this.after(periodMs(), tick);
      callback();
    };
    let timer = this.after(periodMs(), tick);
    return { cancel: () => timer.cancel() };
  }

  soon(callback: () => void): void {
    this.#clock.soon(() => this.deliver(callback));
  }

  /** Hands the process an event from outside, such as a message or a finished flush. */
  deliver(event: () => void): void {
    if (this.#state === 'running') event();
    else if (this.#state === 'frozen') this.#held.push(event);
  }

  /** For what the operating system tidies up, such as sockets. Returns a function that withdraws it. */
  onExit(handler: () => void): () => void {
    this.#exitHandlers.add(handler);
    return () => this.#exitHandlers.delete(handler);
  }

  freeze(): void {
    if (this.#state === 'running') this.#state = 'frozen';
  }

  thaw(): void {
    if (this.#state !== 'frozen') return;
    this.#state = 'running';
    for (const event of this.#held.splice(0)) this.deliver(event);
  }

  kill(): void {
    if (this.#state === 'dead') return;
    this.#state = 'dead';
    this.#held = [];
    for (const { timer } of this.#timers.splice(0)) timer.cancel();
    for (const handler of [...this.#exitHandlers]) handler();
    this.#exitHandlers.clear();
  }

  /** Says whether it was still pending. */
  #forget(pending: PendingTimer): boolean {
    if (this.#timers[pending.index] !== pending) return false;
    const last = this.#timers.pop();
    if (last && last !== pending) this.#timers[(last.index = pending.index)] = last;
    return true;
  }
}
