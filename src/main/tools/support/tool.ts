import type { Command } from 'commander';
import type { Security } from '../../../shared/connections/security.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import type { Task } from '../../runtime/task.ts';

/** All that a tool knows of where it runs. */
export interface Terminal {
  readonly environment: ClientEnvironment;
  /** A line of the result. */
  print(line: string): void;
  /** A line that is not part of the result. */
  warn(line: string): void;
  /** Returns once the output has taken the bytes. */
  write(bytes: Buffer): Task;
  /** The next piece of input. Undefined at its end, or once the user has interrupted. */
  read(): Task<Buffer | undefined>;
  /** Ends the input, and with it a read that waits. */
  endInput(): void;
  readFile(path: string): Buffer;
  /** From now on its environment dials in this way. A world's terminal has no such choice. */
  secure?(security: Security): void;
  /** Tells the names that a regular expression matches from end to end, as in Java. */
  matcher(expression: string): (name: string) => boolean;
  /** From now on, an interrupt calls the listener and leaves the tool to end by itself. */
  onInterrupt(listener: () => void): void;
}

/** What a tool's module exports. */
export interface Tool<Where extends Terminal = Terminal> {
  /** The names that flags had before Kafka 4.2, which most tutorials use, and their present ones. */
  readonly FORMER_NAMES?: Readonly<Record<string, string>>;
  /** Declares its flags. */
  define(command: Command): void;
  /** Its logic, given those flags as parsed. It fails by throwing a `UserError`. */
  run(options: object, terminal: Where): Task;
}

/** The flag as the user types it, from commander's name for it. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Which of these flags was given, if any. More than one is an error. */
export function atMostOne<Name extends string>(
  options: Partial<Record<NoInfer<Name>, unknown>>,
  names: readonly Name[],
): Name | undefined {
  const given = names.filter((name) => options[name] !== undefined);
  if (given.length > 1) throw new UserError(`${given.map(flagOf).join(' and ')} cannot be used together.`);
  return given[0];
}

export function exactlyOne<Name extends string>(
  options: Partial<Record<NoInfer<Name>, unknown>>,
  names: readonly Name[],
): Name {
  const given = atMostOne(options, names);
  if (given) return given;
  throw new UserError(`Give one of ${names.map(flagOf).join(', ')}.`);
}

/** A flag that the action would ignore is a mistake. `actionsByFlag` says which actions each flag goes with. */
export function checkFlags<Options>(
  options: Options,
  action: string,
  actionsByFlag: Partial<Record<keyof Options & string, readonly string[]>>,
): void {
  for (const name of Object.keys(actionsByFlag) as (keyof Options & string)[])
    if (options[name] !== undefined && !actionsByFlag[name]?.includes(action))
      throw new UserError(`${flagOf(name)} cannot be used with ${flagOf(action)}.`);
}

export function required<T>(value: T | undefined, flag: string): T {
  if (value === undefined) throw new UserError(`Missing required argument ${flag}.`);
  return value;
}

/** For a flag that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function declareFormerNames(command: Command, names: Readonly<Record<string, string>>): void {
  // Commander hands each occurrence of a flag to its parser through these events.
  const events = command as Command & Pick<NodeJS.EventEmitter, 'emit'>;
  for (const [former, present] of Object.entries(names)) {
    command.option(`${former} <value>`, `the former name of ${present}`);
    command.on(`option:${former.slice(2)}`, (value: string) =>
      events.emit(`option:${present.slice(2)}`, value),
    );
  }
}
