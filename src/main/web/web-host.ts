import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { TRANSFERS_PATH } from '../../shared/api/files.ts';
import { answer } from '../workbench/answer.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { removeAddress, writeAddress } from './address-file.ts';
import { admit } from './guard.ts';
import { http } from './http.ts';
import { pageFile, reply, type Reply } from './page.ts';

const API_PATH = '/api';
const MAX_QUESTION_BYTES = 32 * 2 ** 20;

/**
 * The API on loopback: over a WebSocket for the page, and as a POST for the command line.
 * Every path starts with this launch's token. A cookie would reach all the machine's other ports too.
 */
export class WebHost {
  readonly #workbench: Workbench;
  readonly #pageDir: string | undefined;
  readonly #token = randomBytes(16).toString('hex');
  readonly #server = http.createServer();
  readonly #sockets = new Set<Duplex>();

  /** Without `pageDir`, it serves only the API. */
  constructor(workbench: Workbench, pageDir?: string) {
    this.#workbench = workbench;
    this.#pageDir = pageDir;
    this.#server.on('request', (request, response) => {
      this.#respond(request, response).then(
        (due) => due && response.writeHead(due.status, due.headers).end(due.body),
        () => response.destroy(),
      );
    });
    this.#server.on('upgrade', (request, socket, head) => {
      this.#upgrade(request, socket, head).catch(() => socket.destroy());
    });
  }

  /** Returns the address, and leaves it in the data folder for the command line. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/${this.#token}/`;
    writeAddress(this.#workbench.dataDir, url);
    return url;
  }

  close(): void {
    removeAddress(this.#workbench.dataDir);
    this.#server.close().closeAllConnections();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #respond(request: IncomingMessage, response: ServerResponse): Promise<Reply | undefined> {
    const admission = admit(request, this.#token);
    if ('refusal' in admission) return reply(403, admission.refusal);
    const { path } = admission;
    if (path === API_PATH && request.method === 'POST') {
      if (!(Number(request.headers['content-length']) <= MAX_QUESTION_BYTES)) {
        return reply(413, `A question states its length, which is at most ${MAX_QUESTION_BYTES} bytes.`);
      }
      const left = closing(response);
      return reply(200, await answer(this.#workbench, await text(request), left), 'application/json');
    }
    if (path.startsWith(`/${TRANSFERS_PATH}`)) {
      const { transfer } = await import('./transfer-route.ts');
      return transfer(this.#workbench.transfers, path.slice(TRANSFERS_PATH.length + 1), request, response);
    }
    if (this.#pageDir === undefined) return reply(404, 'The page is served only under `serve --ui`.');
    if (path !== '') return pageFile(this.#pageDir, path);
    // The page's own addresses are relative, so they need the slash.
    return { status: 302, headers: { location: `/${this.#token}/` }, body: '' };
  }

  async #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    this.#sockets.add(socket);
    socket.on('close', () => this.#sockets.delete(socket)).on('error', () => socket.destroy());
    const admission = admit(request, this.#token);
    if ('refusal' in admission || admission.path !== API_PATH) {
      socket.end('HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n', () => socket.destroy());
      return;
    }
    const { WebSocketServer } = await import('ws');
    const upgrader = new WebSocketServer({ noServer: true, maxPayload: MAX_QUESTION_BYTES });
    upgrader.handleUpgrade(request, socket, head, (page) => {
      const left = closing(page);
      // The library closes the socket after an error, with a code that says why.
      page.on('error', () => {});
      page.on('message', (question) => {
        void answer(this.#workbench, String(question), left).then((text) => page.send(text));
      });
    });
  }
}

function closing(connection: NodeJS.EventEmitter): AbortSignal {
  const controller = new AbortController();
  connection.once('close', () => controller.abort());
  return controller.signal;
}
