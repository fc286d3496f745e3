import type { LiveClock } from './live-clock.ts';
import { start, wait, type Task } from './task.ts';
import type { Listener, Ports, Socket } from './tcp.ts';

/** Ports whose events run under a clock's guard, and which can all be closed without their owners' help. */
export class GuardedPorts implements Ports {
  readonly #ports: Ports;
  readonly #clock: LiveClock;
  readonly #listeners = new Set<Listener>();

  constructor(ports: Ports, clock: LiveClock) {
    this.#ports = ports;
    this.#clock = clock;
  }

  *listen(host: string, port: number, onSocket: (socket: Socket) => void): Task<Listener> {
    const accept = (socket: Socket): void => this.#clock.guard(() => onSocket(this.#guarded(socket)));
    const listener = yield* this.#ports.listen(host, port, accept);
    this.#listeners.add(listener);
    if (this.#clock.isHalted) this.closeAll();
    yield* this.#comeBackUnderGuard();
    return { port: listener.port, close: () => this.#close(listener) };
  }

  closeAll(): void {
    for (const listener of this.#listeners) start(this.#close(listener));
  }

  *#close(listener: Listener): Task {
    this.#listeners.delete(listener);
    yield* listener.close();
    yield* this.#comeBackUnderGuard();
  }

  #comeBackUnderGuard(): Task {
    return wait((resume) => this.#clock.soon(resume));
  }

  #guarded(socket: Socket): Socket {
    const clock = this.#clock;
    const attach = socket.attach.bind(socket);
    socket.attach = (receiver) =>
      attach({
        onData: (bytes) => clock.guard(() => receiver.onData(bytes)),
        room: () => receiver.room?.(),
        onDrain: () => clock.guard(() => receiver.onDrain?.()),
        onEnd: (error) => clock.guard(() => receiver.onEnd(error)),
      });
    return socket;
  }
}
