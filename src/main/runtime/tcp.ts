import net from 'node:net';
import { PortInUseError } from '../../shared/port-in-use-error.ts';
import { UserError } from '../../shared/user-error.ts';
import { countBuffer } from './collector.ts';
import { wait, type Task } from './task.ts';

interface SocketReceiver {
  /** The bytes are the receiver's to keep and to change. */
  onData(bytes: Buffer): void;
  /** Asked after each `onData`. The next bytes are read straight into what it gives, and arrive as a view of that. */
  room?(): Buffer | undefined;
  /** The socket is no longer congested. */
  onDrain?(): void;
  /** No more will arrive. Called once, and not for our own `close`. */
  onEnd(error?: Error): void;
}

export interface Socket {
  readonly remoteAddress: string;
  /** Whether written bytes are piling up, because the other end reads them too slowly. */
  readonly congested: boolean;
  attach(receiver: SocketReceiver): void;
  /** Keeps the chunks by reference until they are sent. */
  write(chunks: readonly Buffer[]): void;
  pause(): void;
  resume(): void;
  close(): void;
}

export interface Listener {
  readonly port: number;
  /** Also destroys the sockets that it accepted. */
  close(): Task;
}

export interface Ports {
  /** Port 0 takes any free one. */
  listen(host: string, port: number, onSocket: (socket: Socket) => void): Task<Listener>;
}

/** How long a closed socket may go on trying to send what was written to it. */
const LINGER_MS = 5_000;
/** For reads that have no room of their own. Each is copied out at once, so one serves every socket. */
const INBOX = Buffer.allocUnsafeSlow(64 * 1024);

class TcpSocket implements Socket {
  readonly #socket: net.Socket;
  #receiver: SocketReceiver | undefined;
  #error: Error | undefined;
  #room: Buffer | undefined;

  constructor(open: (onread: net.OnReadOpts) => net.Socket) {
    const socket = (this.#socket = open({ buffer: () => this.#room ?? INBOX, callback: this.#onRead }));
    socket.setNoDelay(true);
    // Every error is followed by the socket's end. A TLS alert is told only here.
    socket.on('error', (error) => (this.#error ??= error));
  }

  get remoteAddress(): string {
    return this.#socket.remoteAddress ?? '';
  }

  get congested(): boolean {
    return this.#socket.writableNeedDrain;
  }

  attach(receiver: SocketReceiver): void {
    this.#receiver = receiver;
    let ended = false;
    const end = (): void => {
      if (!ended) this.#receiver?.onEnd(this.#error ?? this.#socket.errored ?? undefined);
      ended = true;
    };
    this.#socket
      .on('drain', () => this.#receiver?.onDrain?.())
      .on('end', end)
      .on('close', () => {
        end();
        // What had piled up is gone.
        this.#receiver?.onDrain?.();
      });
  }

  write(chunks: readonly Buffer[]): void {
    const socket = this.#socket;
    if (!socket.writable) return;
    // All that is written in this turn leaves in one system call.
    if (socket.writableCorked === 0) {
      socket.cork();
      process.nextTick(() => socket.uncork());
    }
    for (const chunk of chunks) socket.write(chunk);
  }

  pause(): void {
    this.#socket.pause();
  }

  resume(): void {
    this.#socket.resume();
  }

  close(): void {
    this.#receiver = undefined;
    if (this.#socket.destroyed) return;
    this.#socket.setTimeout(LINGER_MS, () => this.#socket.destroy());
    this.#socket.destroySoon();
  }

  readonly #onRead = (sizeBytes: number): boolean => {
    countBuffer(sizeBytes);
    // Not from Node's pool, where a small batch that is kept would hold a whole slab.
    const bytes = this.#room?.subarray(0, sizeBytes) ?? Buffer.allocUnsafeSlow(sizeBytes);
    if (!this.#room) INBOX.copy(bytes, 0, 0, sizeBytes);
    this.#receiver?.onData(bytes);
    this.#room = this.#receiver?.room?.();
    return true;
  };
}

/**
 * A server's sockets cannot be given `onread`, so the handle moves to one that can, before anything is read.
 * Neither name is documented, but this is how `net` itself wraps an accepted handle.
 */
function reopen(accepted: net.Socket, onread: net.OnReadOpts): net.Socket {
  const { _handle: handle } = accepted as net.Socket & { _handle: net.SocketConstructorOpts['handle'] };
  Object.assign(accepted, { _handle: null }).destroy();
  return new net.Socket({ handle, onread, allowHalfOpen: true });
}

/** It can be written to at once. A refusal, or an address that is not `host:port`, arrives as `onEnd`. */
export function connect(
  address: string,
  open = (options: { host: string; port: number; onread: net.OnReadOpts }): net.Socket =>
    net.connect(options),
): Socket {
  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(address) ?? [];
  return new TcpSocket((onread) =>
    host && Number(port) <= 0xffff ? open({ host, port: Number(port), onread }) : new net.Socket().destroy(),
  );
}

export const tcpPorts: Ports = {
  *listen(host, port, onSocket) {
    const servers: net.Server[] = [];
    const sockets = new Set<net.Socket>();

    function accept(accepted: net.Socket): void {
      const open = (onread: net.OnReadOpts): net.Socket => {
        const socket = reopen(accepted, onread);
        sockets.add(socket);
        return socket.on('close', () => sockets.delete(socket));
      };
      onSocket(new TcpSocket(open));
    }

    function* bind(address: string, at: number): Task<NodeJS.ErrnoException | undefined> {
      const server = net.createServer({ pauseOnConnect: true }, accept);
      const error = yield* wait<Error | undefined>((resume) => {
        server.on('error', resume).listen(at, address, () => resume(undefined));
      });
      if (!error) servers.push(server);
      return error;
    }

    function* close(): Task {
      for (const socket of sockets) socket.destroy();
      for (const server of servers.splice(0)) yield* wait((resume) => server.close(() => resume()));
    }

    const error = yield* bind(host, port);
    if (error?.code === 'EADDRINUSE') throw new PortInUseError(host, port);
    if (error) throw new UserError(`Cannot listen on port ${port} of ${host} (${error.code}).`);
    const taken = (servers[0]?.address() as net.AddressInfo).port;

    // "localhost" may resolve to either loopback. Any other failure means that the machine has no IPv6.
    if (host === '127.0.0.1' && (yield* bind('::1', taken))?.code === 'EADDRINUSE') {
      yield* close();
      if (port === 0) return yield* tcpPorts.listen(host, port, onSocket);
      throw new PortInUseError('::1', port);
    }
    return { port: taken, close };
  },
};
