import { failureOf } from '../../../shared/outcome.ts';
import type { TerminalStatus } from '../../../shared/terminal.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, wait, type Task } from '../../runtime/task.ts';
import { TerminalError } from '../../tools/line/refusal.ts';
import type { Session } from '../../tools/line/run-line.ts';
import type { WorldContext } from '../context.ts';
import { Scrollback } from './scrollback.ts';
import { ToolTerminal } from './tool-terminal.ts';

/** The tools are clients like any other: faults reach them, and the ledger watches what they write. */
export const TERMINAL_HOST = 'terminal';

/** A shell's exit code after Ctrl+C. */
const INTERRUPTED = 130;
/** How long the caller waits for a tool to take its input. */
const INPUT_WAIT_MS = 5000;

/** One tab of the terminal, which runs one line at a time. */
export class Tab {
  readonly scrollback: Scrollback;
  readonly #name: string;
  readonly #context: WorldContext;
  readonly #changed = new Signal();
  #tool: { script: string; terminal: ToolTerminal } | undefined;
  #exitCode: number | null = 0;
  #isInterrupted = false;
  #today: string[] = [];

  constructor(name: string, context: WorldContext, onChanged: () => void) {
    this.#name = name;
    this.#context = context;
    this.scrollback = new Scrollback(onChanged);
    this.#changed.listen(onChanged);
  }

  status(): TerminalStatus {
    return {
      tab: this.#name,
      running: this.#tool?.script ?? null,
      takesInput: this.#tool?.terminal.takesInput ?? false,
      exitCode: this.#exitCode,
      today: this.#today.join('\n') || null,
      ...this.scrollback.summary,
    };
  }

  /** Returns once the line has ended, or its tool waits for input or records. */
  *run(line: string, input: string | undefined, runLine: (line: string, session: Session) => Task): Task {
    if (this.#exitCode === null)
      throw new UserError(`A tool still runs in tab ${this.#name}. Interrupt it, or use another tab.`);
    [this.#exitCode, this.#isInterrupted, this.#today] = [null, false, []];
    this.scrollback.add({ kind: 'command', text: line });
    start(
      runLine(line, this.#session(input)),
      () => this.#end(0),
      (error) => {
        if (error instanceof Interruption) return this.#end(error.exitCode);
        if (error instanceof TerminalError) this.scrollback.add({ kind: 'refusal', text: error.message });
        else this.scrollback.add({ kind: 'error', text: `error: ${failureOf(error).message}` });
        this.#end(1);
      },
    );
    yield* this.#settled();
  }

  *type(text: string): Task {
    if (!this.#tool) throw new UserError(`No tool runs in tab ${this.#name}.`);
    this.#tool.terminal.type(text);
    yield* this.#settled(INPUT_WAIT_MS);
  }

  /** A tool is killed if it cannot end by itself, takes too long, or is interrupted a second time. */
  *interrupt(graceMs: number): Task {
    const terminal = this.#tool?.terminal;
    if (!terminal) return;
    const isFirst = !this.#isInterrupted;
    this.#isInterrupted = true;
    this.scrollback.add({ kind: 'input', text: '^C' });
    if (isFirst && terminal.interrupt())
      yield* until(this.#context.clock, [this.#changed], () => this.#tool?.terminal !== terminal, graceMs);
    terminal.environment.process.kill();
  }

  #settled(timeoutMs?: number): Task<boolean> {
    const isSettled = (): boolean => this.#exitCode !== null || (this.#tool?.terminal.isWaiting ?? false);
    return until(this.#context.clock, [this.#changed], isSettled, timeoutMs);
  }

  #session(givenInput: string | undefined): Session {
    return {
      servers: this.#context.cluster.bootstrapServers.split(','),
      note: (note, today) => {
        if (today !== undefined) this.#today.push(today);
        this.scrollback.add({ kind: 'note', note, ...(today !== undefined && { line: today }) });
      },
      print: (text) => this.scrollback.add({ kind: 'output', text }),
      clear: () => this.scrollback.clear(),
      run: (script, input, tool) => this.#runTool(script, input ?? givenInput, tool),
    };
  }

  *#runTool(script: string, input: string | undefined, tool: (terminal: ToolTerminal) => Task): Task {
    const terminal = new ToolTerminal(this.#context, TERMINAL_HOST, this.scrollback, this.#changed, input);
    const { environment } = terminal;
    this.#tool = { script, terminal };
    const failure = yield* wait<{ error: unknown } | undefined>((resume) => {
      // The task of a killed process is never woken, so its end is heard here.
      environment.process.onExit(() => resume({ error: new Interruption(INTERRUPTED) }));
      start(
        tool(terminal),
        () => resume(this.#isInterrupted ? { error: new Interruption(0) } : undefined),
        (error) => resume({ error }),
      );
    });
    this.#tool = undefined;
    environment.process.kill();
    if (failure) throw failure.error;
  }

  #end(exitCode: number): void {
    this.#exitCode = exitCode;
    this.#changed.notify();
  }
}

/** Ends a line, with the commands that were still to come in it. */
class Interruption extends Error {
  readonly exitCode: number;

  constructor(exitCode: number) {
    super('Interrupted');
    this.exitCode = exitCode;
  }
}
