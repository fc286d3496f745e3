import type { ClusterSpec } from '../../../shared/cluster/spec.ts';
import type { CommandInput } from '../../../shared/commands.ts';
import type { Setup } from '../../../shared/labs/setup.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { Lab } from '../file/lab.ts';
import { valueAt } from '../file/lenient.ts';
import { LabError } from '../problem.ts';

/** Fifty partitions each would crowd the stage and slow every look at the state. */
const LAB_OVERRIDES = { 'offsets.topic.num.partitions': '3', 'transaction.state.log.num.partitions': '3' };

export function clusterSpecOf({ cluster }: Setup, port: number): ClusterSpec {
  return { ...cluster, port, settings: { ...LAB_OVERRIDES, ...cluster.settings } };
}

/** The commands that build a set-up on an empty cluster, each with the place in the file that asks for it. */
export function setupCommands({ topics, producers, consumers }: Setup): [path: string[], CommandInput][] {
  const commands: [string[], CommandInput][] = [];
  for (const [topic, spec] of Object.entries(topics))
    commands.push([['topics', topic], { type: 'topic.create', topic, ...spec }]);
  for (const [name, spec] of Object.entries(producers))
    commands.push([['producers', name], { type: 'producer.save', producer: { name, ...spec } }]);
  for (const [name, { stopped, ...spec }] of Object.entries(consumers)) {
    commands.push([['consumers', name], { type: 'consumer.save', consumer: { name, ...spec } }]);
    if (!stopped) commands.push([['consumers', name], { type: 'consumer.start', name }]);
  }
  return commands;
}

/** The world refused a part of the set-up. If it named one of that part's settings, that is the line to show. */
export function refusalOf(
  lab: Lab,
  setup: Setup,
  path: readonly string[],
  error: unknown,
  base: string[] = [],
): LabError {
  const { message, line: codeLine } = failureOf(error);
  const settings = Object.keys(valueAt(setup, [...path, 'settings']) ?? {});
  const named = message.split(/[\s:,"]+/).find((word) => settings.includes(word.replace(/\.$/, '')));
  return new LabError({
    line: lab.lineOf([...base, ...path, ...(named ? ['settings', named] : [])]),
    message,
    codeLine,
  });
}
