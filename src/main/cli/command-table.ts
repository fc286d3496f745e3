import type { Command } from 'commander';
import type { Tool } from '../tools/support/tool.ts';

interface Entry {
  summary: string;
  /** Called only for the command that is run, so that none pays for the others' imports. */
  load(): Promise<{ define(command: Command): void }>;
}

async function inProcess(loading: Promise<Tool>): ReturnType<Entry['load']> {
  const [tool, { runInProcess }] = await Promise.all([loading, import('./support/process-terminal.ts')]);
  return { define: (command) => runInProcess(command, tool) };
}

export const COMMANDS: Readonly<Record<string, Entry>> = {
  serve: { summary: 'run a cluster with no window', load: () => import('./commands/serve.ts') },

  status: { summary: 'show the brokers and partitions', load: () => import('./commands/status.ts') },
  ledger: {
    summary: 'show what was lost or duplicated, and why',
    load: () => import('./commands/ledger.ts'),
  },
  broker: {
    summary: 'stop, kill, start, add or remove a broker',
    load: () => import('./commands/broker.ts'),
  },
  rack: { summary: 'stop, kill or start a whole rack', load: () => import('./commands/rack.ts') },
  net: { summary: 'isolate, stall, cut, delay or heal links', load: () => import('./commands/net.ts') },
  request: {
    summary: 'drop or fail the next requests of a type',
    load: () => import('./commands/request.ts'),
  },
  faults: { summary: 'list or clear the faults in force', load: () => import('./commands/faults.ts') },
  partition: { summary: 'move replicas and elect leaders', load: () => import('./commands/partition.ts') },
  lab: { summary: 'list or run training labs', load: () => import('./commands/lab.ts') },

  snapshot: {
    summary: 'export, import, show or compare snapshots',
    load: () => import('./commands/snapshot.ts'),
  },
  checkpoint: {
    summary: 'save the cluster under a name, or go back to it',
    load: () => import('./commands/checkpoint.ts'),
  },
  records: { summary: 'import or export files of records', load: () => import('./commands/records.ts') },
  report: {
    summary: 'write the cluster and its findings as one HTML page',
    load: () => import('./commands/report.ts'),
  },

  mirror: {
    summary: "keep copying one cluster's topics to another",
    load: () => import('./commands/mirror.ts'),
  },
  copy: {
    summary: "copy or push topics once, with their settings and groups' offsets",
    load: () => import('./commands/copy.ts'),
  },
  compose: {
    summary: 'print a Compose file of real brokers in the shape of the cluster',
    load: () => import('./commands/compose.ts'),
  },

  topics: {
    summary: 'create, list, describe, grow or delete topics',
    load: () => inProcess(import('../tools/topics.ts')),
  },
  configs: {
    summary: 'show or change topic and broker settings',
    load: () => inProcess(import('../tools/configs.ts')),
  },
  'consumer-groups': {
    summary: 'show groups and their lag, or reset their offsets',
    load: () => inProcess(import('../tools/consumer-groups.ts')),
  },
  'console-producer': {
    summary: 'send each line of standard input as a record',
    load: () => inProcess(import('../tools/console-producer.ts')),
  },
  'console-consumer': {
    summary: 'print the records of a topic',
    load: () => inProcess(import('../tools/console-consumer.ts')),
  },
  'get-offsets': {
    summary: "show partitions' first or last offsets",
    load: () => inProcess(import('../tools/get-offsets.ts')),
  },
  'leader-election': {
    summary: 'hold a preferred or unclean election',
    load: () => inProcess(import('../tools/leader-election.ts')),
  },
};
