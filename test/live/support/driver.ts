import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFailed, onTestFinished } from 'vitest';
import type { Codec } from '../../../src/main/protocol/records/batch.ts';

/**
 * A driver is a small program around a real client, run as `ACTION BOOTSTRAP TOPIC OPTION`.
 *
 * - `produce`, with a codec as the option, sends each `key:value` line of its input under acks=all, as it
 *   comes. It exits with 0 only if all were acknowledged.
 * - `commit` and `abort` send their input in one transaction, and end it that way once it is written.
 * - `consume`, with a group protocol as the option, joins the group named after the topic. It prints each
 *   committed record as `key:value`, from the earliest, and commits its offsets, until it is killed.
 */
type Action = 'produce' | 'commit' | 'abort' | 'consume';

export interface Client {
  readonly name: string;
  readonly codecs: readonly Codec[];
  readonly groupProtocol?: 'classic' | 'consumer';
  /** It has no way to abort a transaction on request. */
  readonly onlyCommits?: boolean;
  /** When its coordinator dies it starts afresh as a new member, and fetches again what the old one had. */
  readonly abandonsGroup?: boolean;
  /** Installs what is missing, and gives the way to make a driver's command line. */
  install(): Promise<(action: Action, bootstrap: string, topic: string, option: string) => string[]>;
}

/** For a driver that takes the arguments above as they are. */
export const withArguments =
  (...program: string[]) =>
  (...args: string[]) => [...program, ...args];

/** Starts a program that ends with the test, and whose complaints are shown if the test fails. */
export function runProgram([program, ...args]: string[]) {
  const child = spawn(program, args);
  const lines: string[] = [];
  let stderr = '';
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.on('error', () => {});
  const closed = once(child, 'close');
  onTestFailed(() => void (stderr && console.error(`${args.slice(-4).join(' ')}\n${stderr.slice(-3000)}`)));
  onTestFinished(() => void child.kill('SIGKILL'));

  return {
    lines,
    kill: () => child.kill('SIGKILL'),
    write: (input: string[]) => child.stdin.write(input.map((line) => `${line}\n`).join('')),
    /** Ends its input, and fails unless it then succeeds. */
    async finish() {
      child.stdin.end();
      const [code] = await closed;
      if (code !== 0) throw new Error(`${program} exited with ${code}: ${stderr.slice(-3000)}`);
    },
  };
}
