import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { RESTART_NOTICE } from '../../shared/wire.ts';
import type { Keychain } from '../workbench/connections/keychain.ts';
import type { FromWorker, KeychainRequest, ToWorker } from './worker.ts';

/** The worker is its own entry of the build, and lies beside this file both as source and once built. */
const WORKER_PATH = join(import.meta.dirname, `worker${extname(import.meta.filename)}`);
/** A cluster that has not stopped by now is cut off, and recovers at its next start as after a crash. */
export const CLOSE_TIMEOUT_MS = 15_000;
/** An engine that dies more often than this within the window would only die again. */
export const MAX_RESTARTS = 3;
const RESTART_WINDOW_MS = 600_000;

export interface EngineListener {
  onAnswer(answer: string): void;
  onFailure(message: string): void;
}

/** A keychain that is locked, or whose key has changed, is as good as none: the page asks for the password. */
async function useKeychain(keychain: Keychain, { action, text, port }: KeychainRequest): Promise<void> {
  port.postMessage(await keychain[action](text).catch(() => undefined));
}

/** The workbench in its worker thread, where no load can stall the window. A thread that dies is replaced. */
export class Engine {
  readonly #dataDir: string;
  readonly #keychain: Keychain;
  readonly #listener: EngineListener;
  readonly #closed = Promise.withResolvers<void>();
  #worker: Worker;
  #address = Promise.withResolvers<string>();
  #restartsAtMs: number[] = [];
  #isClosing = false;

  constructor(dataDir: string, keychain: Keychain, listener: EngineListener) {
    this.#dataDir = dataDir;
    this.#keychain = keychain;
    this.#listener = listener;
    this.#worker = this.#start();
  }

  /** Of its web host, with the token. The page never learns it. */
  get address(): Promise<string> {
    return this.#address.promise;
  }

  ask(question: string): void {
    this.#worker.postMessage({ question } satisfies ToWorker);
  }

  close(): Promise<void> {
    this.#isClosing = true;
    this.#worker.postMessage('close' satisfies ToWorker);
    const timer = setTimeout(this.#closed.resolve, CLOSE_TIMEOUT_MS);
    return this.#closed.promise.finally(() => clearTimeout(timer));
  }

  #start(): Worker {
    const worker = new Worker(WORKER_PATH, { workerData: this.#dataDir });
    let cause: unknown;
    worker.on('error', (error) => (cause = error));
    // By now Node has closed the thread's files and ports, and with them its lock on the folder.
    worker.on('exit', (code) => this.#replace(cause ?? `exit code ${code}`));
    worker.on('message', (message: FromWorker) => {
      if (message === 'closed') this.#closed.resolve();
      else if ('address' in message) this.#address.resolve(message.address);
      else if ('answer' in message) this.#listener.onAnswer(message.answer);
      else if ('port' in message) void useKeychain(this.#keychain, message);
      else this.#fail(message.failure);
    });
    return worker;
  }

  #replace(cause: unknown): void {
    if (this.#isClosing) return this.#closed.resolve();
    const nowMs = performance.now();
    this.#restartsAtMs = [...this.#restartsAtMs.filter((atMs) => nowMs - atMs < RESTART_WINDOW_MS), nowMs];
    if (this.#restartsAtMs.length > MAX_RESTARTS)
      return this.#fail(
        `The engine keeps stopping (${String(cause)}). Your clusters are in ${this.#dataDir}.`,
      );
    console.error('The engine stopped, and is being restarted:', cause);
    const superseded = this.#address;
    this.#address = Promise.withResolvers();
    superseded.resolve(this.#address.promise);
    this.#worker = this.#start();
    this.#listener.onAnswer(RESTART_NOTICE);
  }

  #fail(message: string): void {
    this.#isClosing = true;
    this.#listener.onFailure(message);
  }
}
