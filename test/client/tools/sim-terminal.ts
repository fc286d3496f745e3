import { wholeNameMatcher } from '../../../src/main/cli/support/process-terminal.ts';
import { parserOf, TOOLS } from '../../../src/main/tools/line/catalog.ts';
import type { Terminal } from '../../../src/main/tools/support/tool.ts';
import { UserError } from '../../../src/shared/user-error.ts';
import { simulate } from '../simulated.ts';

interface Given {
  /** Standard input, in the pieces in which it arrives. */
  input?: (string | Buffer)[];
  files?: Record<string, string | Buffer>;
}

/** A simulated cluster, and a way to run a tool's command line on it. */
export function simulateTools() {
  const { sim, bench } = simulate();
  const run = (line: string, { input = [], files = {} }: Given = {}) => {
    const [name, ...args] = line.split(' ');
    const command = parserOf(name).exitOverride();
    command.parse([...args, '--bootstrap-server', sim.bootstrap], { from: 'user' });

    const result = { out: '', warnings: '', error: undefined as string | undefined };
    const pieces = input.map((piece) => Buffer.from(piece));
    const terminal: Terminal = {
      environment: sim.client(name),
      print: (text) => (result.out += `${text}\n`),
      warn: (text) => (result.warnings += `${text}\n`),
      *write(bytes) {
        result.out += bytes;
      },
      *read() {
        return pieces.shift();
      },
      readFile: (path) => Buffer.from(files[path]),
      endInput: () => void pieces.splice(0),
      matcher: wholeNameMatcher,
      onInterrupt() {},
    };
    try {
      sim.run(TOOLS.get(name).run(command.opts(), terminal));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      result.error = error.message;
    }
    terminal.environment.process.kill();
    sim.advance(100);
    return result;
  };
  return { sim, bench, run };
}
