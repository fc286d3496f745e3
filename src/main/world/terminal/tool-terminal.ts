import { UserError } from '../../../shared/user-error.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import { namePattern } from '../../cluster/coordination/pattern.ts';
import { KafkaError } from '../../protocol/errors.ts';
import { until, type Signal } from '../../runtime/signal.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import type { ClusterTerminal } from '../../tools/dump-log.ts';
import { TerminalError } from '../../tools/line/refusal.ts';
import { launch, type WorldContext } from '../context.ts';
import type { Scrollback } from './scrollback.ts';
import { openSegment } from './segments.ts';

/** As a real screen does, it holds back a consumer of a long topic, which leaves the brokers their time. */
const LINES_PER_MS = 20;
const MAX_UNREAD_INPUTS = 1000;

/** What one run of a tool sees of its tab. It has no files, and its only network is the cluster's. */
export class ToolTerminal implements ClusterTerminal {
  readonly environment: ClientEnvironment;
  readonly openSegment: ClusterTerminal['openSegment'];
  /** It has read from the keyboard, and may again. */
  takesInput = false;
  readonly #scrollback: Scrollback;
  readonly #changed: Signal;
  readonly #unread: string[];
  #isInputOver: boolean;
  #isReading = false;
  #hasRead = false;
  #isInterrupted = false;
  #onInterrupt: (() => void) | undefined;

  /** With `input`, the tool reads that and nothing from the keyboard. */
  constructor(context: WorldContext, host: string, scrollback: Scrollback, changed: Signal, input?: string) {
    this.environment = launch(context, host);
    this.openSegment = (path) => openSegment(context.cluster, path);
    this.#scrollback = scrollback;
    this.#changed = changed;
    this.#unread = input ? [input] : [];
    this.#isInputOver = input !== undefined;
  }

  /** It runs until it is interrupted, or has dealt with all that was typed. */
  get isWaiting(): boolean {
    if (this.takesInput) return this.#isReading && this.#unread.length === 0;
    // One that has read all of its input is about to end. One that reads none ignores a pipe.
    return this.#onInterrupt !== undefined && !this.#hasRead && !this.#isInterrupted;
  }

  type(text: string): void {
    if (!this.takesInput) throw new UserError('The tool that runs in this tab reads no input.');
    if (this.#unread.length >= MAX_UNREAD_INPUTS)
      throw new UserError('The tool has yet to read earlier input.');
    this.#scrollback.add({ kind: 'input', text });
    this.#unread.push(`${text}\n`);
    this.#changed.notify();
  }

  /** Returns false if the tool has no way to end by itself. What was typed before is still sent. */
  interrupt(): boolean {
    this.#isInterrupted = true;
    if (this.#unread.length === 0) this.#onInterrupt?.();
    this.endInput();
    return this.#onInterrupt !== undefined;
  }

  print(text: string): void {
    this.#scrollback.add({ kind: 'output', text });
  }

  warn(text: string): void {
    this.#scrollback.add({ kind: 'warning', text });
  }

  *write(bytes: Buffer): Task {
    if (bytes.length === 0) return;
    const before = this.#scrollback.summary.outputLines;
    this.print(bytes.toString().replace(/\n$/, ''));
    yield* sleep(this.environment.process, (this.#scrollback.summary.outputLines - before) / LINES_PER_MS);
  }

  *read(): Task<Buffer | undefined> {
    const { process } = this.environment;
    this.takesInput = !this.#isInputOver;
    this.#isReading = this.#hasRead = true;
    this.#changed.notifySoon(process);
    yield* until(process, [this.#changed], () => this.#unread.length > 0 || this.#isInputOver);
    this.#isReading = false;
    const text = this.#unread.shift();
    return text === undefined ? undefined : Buffer.from(text);
  }

  endInput(): void {
    this.#isInputOver = true;
    this.takesInput = false;
    this.#changed.notifySoon(this.environment.process);
  }

  readFile(path: string): Buffer {
    throw new TerminalError(`${path} was not read: this terminal has no files. Give what it holds as flags.`);
  }

  /** A line may come from a stranger's lab file, so its pattern must not backtrack. */
  matcher(expression: string): (name: string) => boolean {
    try {
      return namePattern(expression);
    } catch (error) {
      throw error instanceof KafkaError ? new UserError(error.message) : error;
    }
  }

  onInterrupt(listener: () => void): void {
    this.#onInterrupt = listener;
    this.#changed.notifySoon(this.environment.process);
  }
}
