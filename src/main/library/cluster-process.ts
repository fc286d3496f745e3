import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { suitableNode } from '../../../bin/newer-node.js';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { Outcome } from '../../shared/outcome.ts';
import type { Answer, Question } from '../../shared/wire.ts';
import type { Opened } from './host.ts';

const near = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const DISPOSE_TIMEOUT_MS = 5_000;
const KEPT_STDERR_LENGTH = 2_000;

/**
 * A cluster in a process of its own, whatever the caller's Node: no crash crosses over, and the caller's fake timers
 * and busy loops do not hold the brokers up. Whichever of the two outlives the other deletes the folder.
 */
export class ClusterProcess {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<string, (outcome: Outcome<unknown>) => void>();
  readonly #ended: Promise<void>;
  #refusal: string | undefined;

  static async spawn(): Promise<ClusterProcess> {
    return new ClusterProcess(await suitableNode(near('../../..')));
  }

  private constructor(node: string) {
    const dataDir = resolve(tmpdir(), `brokerlab-${randomUUID()}`);
    const child = (this.#child = spawn(node, [near(`host${extname(near(import.meta.url))}`), dataDir], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      // The caller's loaders and debugger are not for us.
      env: { ...process.env, NODE_OPTIONS: undefined },
      // What kills the caller's whole process group must leave this one to tidy up.
      detached: true,
      windowsHide: true,
    }));
    let stderr = '';
    child.stderr?.on('data', (text) => (stderr = (stderr + String(text)).slice(-KEPT_STDERR_LENGTH)));
    child.on('error', ({ message }) => (stderr += message));
    child.on('message', (text: string) => {
      const { id, outcome } = JSON.parse(text) as Answer;
      this.#waiting.get(id)?.(outcome);
    });
    this.#ended = new Promise<void>((done) => {
      child.once('close', (code, signal) => {
        this.#refuse(`Brokerlab's process ended (${stderr.trim() || signal || `exit code ${code}`}).`);
        done();
      });
    }).then(() => rm(dataDir, { recursive: true, force: true, maxRetries: 5 }));
    // Only `dispose` has a caller to tell.
    this.#ended.catch(() => {});
  }

  open(layout: object): Promise<Opened> {
    return this.#ask('open', layout);
  }

  call<M extends Method>(method: M, input: Input<M>): Promise<Results[M]> {
    return this.#ask(method, input);
  }

  async dispose(): Promise<void> {
    this.#refuse('The cluster has been disposed of.');
    this.#holdCaller(true);
    // It deletes the folder itself, in case the caller does not wait.
    this.#child.kill('SIGTERM');
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), DISPOSE_TIMEOUT_MS);
    await this.#ended.finally(() => clearTimeout(timer));
  }

  async #ask<T>(method: string, input: unknown): Promise<T> {
    if (this.#refusal !== undefined) throw new Error(this.#refusal);
    const id = randomUUID();
    const question = JSON.stringify({ id, method, input } satisfies Question);
    const outcome = await new Promise<Outcome<unknown>>((answer) => {
      this.#waiting.set(id, answer);
      this.#holdCaller(true);
      // A channel that is closed means a process that has ended, which answers for it.
      if (this.#child.connected) this.#child.send(question, () => {});
    });
    this.#waiting.delete(id);
    if (this.#refusal === undefined) this.#holdCaller(this.#waiting.size > 0);
    if (!outcome.ok) throw new Error(outcome.failure.message);
    return outcome.value as T;
  }

  #refuse(reason: string): void {
    const message = (this.#refusal ??= reason);
    for (const answer of this.#waiting.values()) answer({ ok: false, failure: { message } });
  }

  /** A cluster that nobody waits for does not keep its caller from ending. */
  #holdCaller(holds: boolean): void {
    for (const handle of [this.#child, this.#child.channel, this.#child.stderr as Socket | null])
      handle?.[holds ? 'ref' : 'unref']();
  }
}
