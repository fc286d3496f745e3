import { CommanderError } from 'commander';
import { shellQuote } from '../../../shared/shell-quote.ts';
import { UserError } from '../../../shared/user-error.ts';
import { inBoth, type Bilingual } from '../../../shared/words.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClusterTerminal } from '../dump-log.ts';
import { parserOf, scriptOf, TOOLS } from './catalog.ts';
import { TerminalError } from './refusal.ts';
import { readCommand, SERVER, type Call } from './spelling.ts';
import { splitCommands } from './split.ts';
import { WORDS } from './words.ts';

export { describeTools } from './catalog.ts';

/** The place where a pasted line runs. It belongs to one cluster. */
export interface Session {
  readonly servers: readonly string[];
  /** `today` is the command in today's spelling. */
  note(note: Bilingual, today?: string): void;
  print(text: string): void;
  clear(): void;
  /** Runs one tool in a process of its own. */
  run(script: string, input: string | undefined, tool: (terminal: ClusterTerminal) => Task): Task;
}

const MAX_COMMANDS = 100;
const HELP_WIDTH = 110;

/** Runs each command of the line in turn. The first to fail throws a `UserError`. */
export function* runLine(line: string, session: Session): Task {
  const invocations = splitCommands(line);
  if (invocations.length > MAX_COMMANDS)
    throw new TerminalError(`Paste at most ${MAX_COMMANDS} commands at once.`);
  for (const { words, input } of invocations) {
    if (words[0] === 'clear' || words[0] === 'cls') session.clear();
    else if (words[0] === 'help') {
      session.note(inBoth((language) => WORDS[language].help()));
      session.print([...TOOLS.keys()].map(scriptOf).join('\n'));
    } else yield* runCommand(words, input, session);
  }
}

function* runCommand(words: readonly string[], input: string | undefined, session: Session): Task {
  const { calls, outdated } = readCommand(words);
  for (const given of calls) {
    if (given.flags.length === 0 || given.flags.some(({ name }) => name === '--help' || name === '-h')) {
      session.print(
        parserOf(given.tool).configureHelp({ helpWidth: HELP_WIDTH }).helpInformation().trimEnd(),
      );
      continue;
    }
    const call = given.tool === 'dump-log' ? given : aimed(given, session, outdated.includes('--zookeeper'));
    const args = call.flags.flatMap(({ name, values }) => [name, ...values]);
    const script = scriptOf(call.tool);
    if (outdated.length > 0)
      session.note(
        inBoth((language) => WORDS[language].today([...new Set(outdated)].join(', '))),
        [script, ...args].map(shellQuote).join(' '),
      );
    const options = parse(call.tool, args);
    const tool = TOOLS.get(call.tool);
    if (tool) yield* session.run(script, input, (terminal) => tool.run(options, terminal));
  }
}

/** Brokers of this cluster stay as they were named, so that naming only a dead one fails as it would in Kafka. */
function aimed(call: Call, session: Session, wasZooKeeper: boolean): Call {
  const plain = (address: string): string =>
    address.replace(/^\w+:\/\//, '').replace(/^localhost:/i, '127.0.0.1:');
  const named = call.flags
    .flatMap(({ name, values }) => (name === SERVER ? values : []))
    .flatMap((list) => list.split(/[,，]/))
    .filter((address) => address !== '');
  const isOwn = named.length > 0 && named.every((address) => session.servers.includes(plain(address)));
  const servers = (isOwn ? named.map(plain) : session.servers).join();
  if (named.length === 0) session.note(inBoth((language) => WORDS[language].noServer(servers)));
  else if (!isOwn && !(wasZooKeeper && named.every((address) => plain(address).startsWith('127.0.0.1:'))))
    session.note(inBoth((language) => WORDS[language].elsewhere(named.join(), servers)));
  const others = call.flags.filter(({ name }) => name !== SERVER);
  return { ...call, flags: [{ name: SERVER, values: [servers] }, ...others] };
}

function parse(tool: string, args: readonly string[]): object {
  const silent = { writeOut() {}, writeErr() {} };
  try {
    return parserOf(tool).exitOverride().configureOutput(silent).parse(args, { from: 'user' }).opts();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    throw new UserError(error.message.replace(/^error: /, ''));
  }
}
