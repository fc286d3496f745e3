import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Keychain } from '../workbench/connections/keychain.ts';
import type { FromWorker, KeychainRequest, ToWorker } from './worker.ts';

/** The worker is its own entry of the build, and lies beside this file both as source and once built. */
const WORKER_PATH = join(import.meta.dirname, `worker${extname(import.meta.filename)}`);
/** A cluster that has not stopped by now is cut off, and recovers at its next start as after a crash. */
export const CLOSE_TIMEOUT_MS = 15_000;

export interface EngineListener {
  onAnswer(answer: string): void;
  onFailure(message: string): void;
}

/** A keychain that is locked, or whose key has changed, is as good as none: the page asks for the password. */
async function useKeychain(keychain: Keychain, { action, text, port }: KeychainRequest): Promise<void> {
  port.postMessage(await keychain[action](text).catch(() => undefined));
}

/** The workbench in its worker thread, where no load can stall the window. */
export class Engine {
  readonly #worker: Worker;
  readonly #address = Promise.withResolvers<string>();
  readonly #closed = Promise.withResolvers<void>();

  constructor(dataDir: string, keychain: Keychain, listener: EngineListener) {
    this.#worker = new Worker(WORKER_PATH, { workerData: dataDir });
    this.#worker.on('error', (error) => listener.onFailure(`The cluster stopped: ${String(error)}`));
    this.#worker.on('message', (message: FromWorker) => {
      if (message === 'closed') this.#closed.resolve();
      else if ('address' in message) this.#address.resolve(message.address);
      else if ('answer' in message) listener.onAnswer(message.answer);
      else if ('port' in message) void useKeychain(keychain, message);
      else listener.onFailure(message.failure);
    });
  }

  /** Of its web host, with the token. The page never learns it. */
  get address(): Promise<string> {
    return this.#address.promise;
  }

  ask(question: string): void {
    this.#worker.postMessage({ question } satisfies ToWorker);
  }

  close(): Promise<void> {
    this.#worker.postMessage('close' satisfies ToWorker);
    const timer = setTimeout(this.#closed.resolve, CLOSE_TIMEOUT_MS);
    return this.#closed.promise.finally(() => clearTimeout(timer));
  }
}
