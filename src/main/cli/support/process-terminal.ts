import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import type { Security } from '../../../shared/connections/security.ts';
import { UserError } from '../../../shared/user-error.ts';
import { secureDials } from '../../protocol/security/secure-dial.ts';
import type { Process } from '../../runtime/process.ts';
import { Random } from '../../runtime/random.ts';
import { toPromise, wait, type Task } from '../../runtime/task.ts';
import type { Terminal, Tool } from '../../tools/support/tool.ts';
import { LiveProcess } from '../../workbench/live-process.ts';
import { onStopSignal } from './signals.ts';

/** Makes the command run the tool on this process's standard streams, sockets and clock. */
export function runInProcess(command: Command, tool: Tool): void {
  tool.define(command);
  command.action((options: object) =>
    withTerminal(command.name(), (terminal) => toPromise(tool.run(options, terminal))),
  );
}

export async function withTerminal<T>(name: string, use: (terminal: Terminal) => Promise<T>): Promise<T> {
  using client = new LiveProcess(name);
  return await use(new ProcessTerminal(client.process));
}

export function wholeNameMatcher(expression: string): (name: string) => boolean {
  try {
    const pattern = new RegExp(`^(?:${new RegExp(expression).source})$`);
    return (name) => pattern.test(name);
  } catch {
    throw new UserError(`${expression} is an invalid regular expression.`);
  }
}

export class ProcessTerminal implements Terminal {
  readonly matcher = wholeNameMatcher;
  environment: Terminal['environment'];
  #input: AsyncIterator<Buffer> | undefined;

  constructor(client: Process) {
    this.environment = { process: client, dial: secureDials({})(client), random: Random.unseeded() };
    client.onExit(() => this.endInput());
  }

  secure(security: Security): void {
    this.environment = { ...this.environment, dial: secureDials(security)(this.environment.process) };
  }

  print(line: string): void {
    process.stdout.write(`${line}\n`);
  }

  warn(line: string): void {
    process.stderr.write(`${line}\n`);
  }

  /** After a failed write it never returns, so nothing that was not shown gets committed. */
  write(bytes: Buffer): Task {
    return wait((resume) => process.stdout.write(bytes, (error) => error ?? resume()));
  }

  *read(): Task<Buffer | undefined> {
    if (process.stdin.isTTY) process.stderr.write('>');
    const input = (this.#input ??= process.stdin[Symbol.asyncIterator]());
    const outcome = yield* wait<IteratorResult<Buffer, undefined> | NodeJS.ErrnoException>(
      (resume) => void input.next().then(resume, resume),
    );
    if (!(outcome instanceof Error)) return outcome.value;
    if (outcome.code === 'ERR_STREAM_PREMATURE_CLOSE') return undefined;
    throw new UserError(`The input cannot be read: ${outcome.message}`);
  }

  readFile(path: string): Buffer {
    try {
      return readFileSync(path);
    } catch (error) {
      throw new UserError(`${path} cannot be read: ${(error as Error).message}`);
    }
  }

  onInterrupt(listener: () => void): void {
    const stopListening = onStopSignal(() => {
      listener();
      this.endInput();
    });
    this.environment.process.onExit(stopListening);
  }

  endInput(): void {
    if (this.#input) process.stdin.destroy();
  }
}
