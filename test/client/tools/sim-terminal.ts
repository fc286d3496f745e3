import { Command } from 'commander';
import * as configs from '../../../src/main/cli/tools/configs.ts';
import * as consoleConsumer from '../../../src/main/cli/tools/console-consumer.ts';
import * as consoleProducer from '../../../src/main/cli/tools/console-producer.ts';
import * as consumerGroups from '../../../src/main/cli/tools/consumer-groups.ts';
import type { Terminal } from '../../../src/main/cli/tools/support/tool.ts';
import * as topics from '../../../src/main/cli/tools/topics.ts';
import { UserError } from '../../../src/shared/user-error.ts';
import { simulate } from '../simulated.ts';

const TOOLS = {
  topics: [topics.define, topics.runTopics],
  configs: [configs.define, configs.runConfigs],
  'consumer-groups': [consumerGroups.define, consumerGroups.runConsumerGroups],
  'console-producer': [consoleProducer.define, consoleProducer.runConsoleProducer],
  'console-consumer': [consoleConsumer.define, consoleConsumer.runConsoleConsumer],
};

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
    const [define, tool] = TOOLS[name];
    const command = new Command(name).exitOverride();
    define(command);
    command.action(() => {}).parse([...args, '--bootstrap-server', sim.bootstrap], { from: 'user' });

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
      onInterrupt() {},
    };
    try {
      sim.run(tool(command.opts(), terminal));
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
