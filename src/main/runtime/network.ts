import type { Channel, Dial, Receiver } from './channel.ts';
import type { Clock } from './clock.ts';
import { Pipe, type DelayMs, type Route } from './pipe.ts';
import type { Host, Process } from './process.ts';

export interface Caller {
  readonly host: Host;
  readonly ipAddress: string;
}

export type Accept<Request, Response> = (channel: Channel<Response>, caller: Caller) => Receiver<Request>;

/** One end of a connection. It closes when its process exits. */
class End<Out, In> implements Channel<Out> {
  peer: End<In, Out> | undefined;
  readonly #outbound: Pipe;
  readonly #inbound: Pipe;
  readonly #process: Process;
  readonly #forgetExit: () => void;
  #receiver: Receiver<In> | undefined;
  #open = true;

  constructor(process: Process, outbound: Pipe, inbound: Pipe) {
    this.#process = process;
    this.#outbound = outbound;
    this.#inbound = inbound;
    this.#forgetExit = process.onExit(() => this.close());
  }

  attach(receiver: Receiver<In>): void {
    this.#receiver = receiver;
  }

  send(message: Out): void {
    if (this.#open && this.#process.state !== 'dead') this.#outbound.push(() => this.peer?.receive(message));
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

  #shut(): boolean {
    if (!this.#open) return false;
    this.#open = false;
    this.#forgetExit();
    this.#inbound.discard();
    return true;
  }
}

/** Connections between the processes of one cluster. Messages travel as objects, by reference. */
export class Network<Request, Response> {
  readonly #clock: Clock;
  readonly #delayMs: DelayMs;
  readonly #hosts = new Map<string, Host>();
  readonly #listeners = new Map<string, { process: Process; accept: Accept<Request, Response> }>();
  readonly #blocked = new Set<Pipe>();

  constructor(clock: Clock, delayMs: DelayMs) {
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
      const there = this.#pipe({ from: caller, to: callee, caller, purpose });
      const back = this.#pipe({ from: callee, to: caller, caller, purpose });
      const near = new End<Request, Response>(process, there, back);
      near.attach(receiver);
      there.push(() => {
        const listener = this.#listeners.get(address);
        if (!listener) return back.push(() => near.hangUp());
        const far = new End<Response, Request>(listener.process, back, there);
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
