import type { Route } from '../../shared/faults/reach.ts';
import type { Channel, Dial, Receiver } from './channel.ts';
import type { Clock } from './clock.ts';
import { Pipe, type DelayMs, type Packet } from './pipe.ts';
import type { Host, Process } from './process.ts';

export interface Caller {
  readonly host: Host;
  readonly ipAddress: string;
}

export type Accept<Request, Response> = (channel: Channel<Response>, caller: Caller) => Receiver<Request>;

/** A message that takes time to arrive. */
export interface Flight {
  /** Undefined while its route is blocked. */
  dueMs(): number | undefined;
  /** A stream loses nothing from its middle, so this breaks the connection. */
  drop(): void;
  onGone(listener: () => void): void;
}

/** Hears what is sent from one end of a connection. A message that takes no time has no flight. */
interface Tap<Message> {
  onSent(message: Message, flight: Flight | undefined): void;
  onClosed?(): void;
}

/** Hears of each new connection before anything travels on it, and says whether to listen in. */
export type Wiretap<Request, Response> = (
  caller: Host,
  callee: Host,
) => { caller: Tap<Request>; callee: Tap<Response> } | undefined;

/** One end of a connection. It closes when its process exits. */
class End<Out, In> implements Channel<Out> {
  peer: End<In, Out> | undefined;
  readonly #outbound: Pipe;
  readonly #inbound: Pipe;
  readonly #process: Process;
  readonly #forgetExit: () => void;
  readonly #tap: Tap<Out> | undefined;
  #receiver: Receiver<In> | undefined;
  #open = true;

  constructor(process: Process, outbound: Pipe, inbound: Pipe, tap: Tap<Out> | undefined) {
    this.#tap = tap;
    this.#process = process;
    this.#outbound = outbound;
    this.#inbound = inbound;
    this.#forgetExit = process.onExit(() => this.close());
  }

  attach(receiver: Receiver<In>): void {
    this.#receiver = receiver;
  }

  send(message: Out): void {
    if (!this.#open || this.#process.state === 'dead') return;
    const packet = this.#outbound.push(() => this.peer?.receive(message));
    this.#tap?.onSent(message, packet.dueMs === 0 ? undefined : this.#flightOf(packet));
  }

  close(): void {
    if (!this.#shut()) return;
    this.#outbound.discardIfBlocked();
    this.#outbound.push(() => this.peer?.hangUp());
  }

  receive(message: In): void {
    this.#process.deliver(() => this.#open && this.#receiver?.onMessage(message));
  }

  hangUp(): void {
    this.#process.deliver(() => {
      if (!this.#shut()) return;
      this.#outbound.discard();
      this.#receiver?.onClose();
    });
  }

  /** Both ends hear of it: this one now, and the other when the news has travelled. */
  reset(): void {
    this.#process.deliver(() => {
      if (!this.#open) return;
      this.close();
      this.#receiver?.onClose();
    });
  }

  #flightOf(packet: Packet): Flight {
    return {
      dueMs: () => (this.#outbound.isBlocked ? undefined : packet.dueMs),
      drop: () => this.#outbound.replaceFrom(packet, () => this.peer?.reset()),
      onGone: (listener) => (packet.onGone = listener),
    };
  }

  #shut(): boolean {
    if (!this.#open) return false;
    this.#open = false;
    this.#forgetExit();
    this.#inbound.discard();
    this.#tap?.onClosed?.();
    return true;
  }
}

/** Connections between the processes of one cluster. Messages travel as objects, by reference. */
export class Network<Request, Response> {
  readonly #clock: Clock;
  readonly #delayMs: DelayMs;
  readonly #wiretap: Wiretap<Request, Response> | undefined;
  readonly #hosts = new Map<string, Host>();
  readonly #listeners = new Map<string, { process: Process; accept: Accept<Request, Response> }>();
  readonly #blocked = new Set<Pipe>();

  constructor(clock: Clock, delayMs: DelayMs, wiretap?: Wiretap<Request, Response>) {
    this.#wiretap = wiretap;
    this.#clock = clock;
    this.#delayMs = delayMs;
  }

  /** Says which machine has an address, whether or not anything listens there. */
  assign(address: string, host: Host): void {
    this.#hosts.set(address, host);
  }

  /** Accepts connections until the process exits. */
  listen(process: Process, address: string, accept: Accept<Request, Response>): void {
    this.assign(address, process.host);
    this.#listeners.set(address, { process, accept });
    process.onExit(() => this.#listeners.delete(address));
  }

  dialFrom(process: Process, { purpose = 'general', ipAddress = '127.0.0.1' } = {}): Dial<Request, Response> {
    return (address, receiver) => {
      const caller = process.host;
      const callee = this.#hosts.get(address) ?? address;
      const taps = this.#wiretap?.(caller, callee);
      const there = this.#pipe({ from: caller, to: callee, caller, purpose });
      const back = this.#pipe({ from: callee, to: caller, caller, purpose });
      const near = new End<Request, Response>(process, there, back, taps?.caller);
      near.attach(receiver);
      there.push(() => {
        const listener = this.#listeners.get(address);
        if (!listener) return back.push(() => near.hangUp());
        const far = new End<Response, Request>(listener.process, back, there, taps?.callee);
        far.peer = near;
        near.peer = far;
        listener.process.deliver(() => far.attach(listener.accept(far, { host: caller, ipAddress })));
      });
      return near;
    };
  }

  /** Call when a route may have opened again. */
  retryBlocked(): void {
    const pipes = [...this.#blocked];
    this.#blocked.clear();
    for (const pipe of pipes) pipe.move();
  }

  #pipe(route: Route): Pipe {
    return new Pipe(route, this.#clock, this.#delayMs, this.#blocked);
  }
}
