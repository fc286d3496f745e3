import { Command } from 'commander';
import type { ToolDescription } from '../../../shared/terminal.ts';
import * as configs from '../configs.ts';
import * as consoleConsumer from '../console-consumer.ts';
import * as consoleProducer from '../console-producer.ts';
import * as consumerGroups from '../consumer-groups.ts';
import * as dumpLog from '../dump-log.ts';
import * as getOffsets from '../get-offsets.ts';
import * as leaderElection from '../leader-election.ts';
import type { Tool } from '../support/tool.ts';
import * as topics from '../topics.ts';

export const TOOLS: ReadonlyMap<string, Tool<dumpLog.ClusterTerminal>> = new Map<
  string,
  Tool<dumpLog.ClusterTerminal>
>([
  ['topics', topics],
  ['configs', configs],
  ['consumer-groups', consumerGroups],
  ['console-producer', consoleProducer],
  ['console-consumer', consoleConsumer],
  ['get-offsets', getOffsets],
  ['dump-log', dumpLog],
  ['leader-election', leaderElection],
]);

export const scriptOf = (name: string): string => `kafka-${name}.sh`;

export function parserOf(name: string): Command {
  const command = new Command(scriptOf(name));
  TOOLS.get(name)?.define(command);
  return command;
}

/** For completion, which offers only today's names. */
export function describeTools(): ToolDescription[] {
  return Array.from(TOOLS, ([name, { FORMER_NAMES = {} }]) => ({
    name: scriptOf(name),
    flags: parserOf(name)
      .options.map(({ long = '' }) => long)
      .filter((flag) => !(flag in FORMER_NAMES)),
  }));
}
