import { OUTSIDE_HOST } from '../../../shared/faults/reach.ts';
import { DEFAULT_PORT } from '../../../shared/cluster/spec.ts';
import { addressOf } from '../../protocol/transport.ts';
import { bridgeSocket } from '../../protocol/wire/bridge.ts';
import { Process } from '../../runtime/process.ts';
import type { Task } from '../../runtime/task.ts';
import type { Listener } from '../../runtime/tcp.ts';
import type { Environment } from '../environment.ts';
import { SERVED_APIS } from '../requests/index.ts';

export interface Hosts {
  readonly listenHost: string;
  readonly advertisedHost: string;
}

/** A broker's TCP port. Each socket becomes a connection on the cluster's network, within reach of its faults. */
export class Gateway {
  readonly host: string;
  /** 0 until a free port has been taken, and then that port for good. */
  port: number;
  readonly #listenHost: string;
  readonly #environment: Environment;
  readonly #outside: Process;
  #listener: Listener | undefined;

  constructor(environment: Environment, hosts: Hosts, brokerId: number, port: number) {
    this.#environment = environment;
    this.#outside = new Process(environment.runtime.clock, OUTSIDE_HOST);
    this.#listenHost = hosts.listenHost;
    this.host = hosts.advertisedHost;
    // In a simulation an address is only a name, and every one is free.
    this.port = port === 0 && !environment.runtime.ports ? DEFAULT_PORT + brokerId : port;
  }

  *open(): Task {
    const { runtime, network } = this.#environment;
    if (!runtime.ports) return;
    const maxRequestBytes = this.#environment.staticSettings()['socket.request.max.bytes'];
    this.#listener = yield* runtime.ports.listen(this.#listenHost, this.port, (socket) => {
      const dial = network.dialFrom(this.#outside, { ipAddress: socket.remoteAddress });
      bridgeSocket(socket, (receiver) => dial(addressOf(this), receiver), SERVED_APIS, maxRequestBytes);
    });
    this.port = this.#listener.port;
  }

  *close(): Task {
    const listener = this.#listener;
    this.#listener = undefined;
    if (listener) yield* listener.close();
  }
}
