// The package's export. It runs in the caller's process, on any Node from 20, so it imports only types of the engine.
import { resolve } from 'node:path';
import type { NodeAction } from '../../shared/cluster/commands.ts';
import type { CommandInput } from '../../shared/commands.ts';
import type { WorldState } from '../../shared/state.ts';
import type { Cluster, ClusterOptions, Settings } from './api.js';
import { ClusterProcess } from './cluster-process.ts';

export async function startCluster({
  topics = {},
  settings,
  ...layout
}: ClusterOptions = {}): Promise<Cluster> {
  const child = await ClusterProcess.spawn();
  try {
    const cluster = clusterIn(child, await child.open({ ...layout, settings: asText(settings) }));
    for (const [name, topic] of Object.entries(topics)) await cluster.createTopic(name, topic);
    return cluster;
  } catch (error) {
    await child.dispose();
    throw error;
  }
}

function clusterIn(
  child: ClusterProcess,
  place: Pick<Cluster, 'bootstrapServers' | 'uiUrl' | 'dataDir'>,
): Cluster {
  const run = async (command: CommandInput): Promise<void> => void (await child.call('run', command));
  const act = (action: NodeAction) => (nodeId: number) => run({ type: 'node.act', action, nodeId });
  const dispose = (): Promise<void> => child.dispose();

  async function state(): Promise<WorldState> {
    const current = await child.call('getState', {});
    if (current.phase !== 'open') throw new Error('The cluster is not running.');
    return current;
  }

  return {
    ...place,
    brokers: place.bootstrapServers.split(','),
    createTopic: (topic, options) =>
      run({ ...options, type: 'topic.create', topic, settings: asText(options?.settings) }),
    status: async () => (await state()).cluster,
    async leaderOf(topic, partition = 0) {
      const found = (await state()).cluster.topics.find(({ name }) => name === topic)?.partitions[partition];
      if (!found) throw new Error(`There is no partition ${topic}-${partition}.`);
      return found.leader;
    },
    stop: act('stop'),
    kill: act('kill'),
    powerOff: act('power-off'),
    freeze: act('freeze'),
    wipe: act('wipe'),
    start: act('start'),
    inject: run,
    async heal() {
      await run({ type: 'net.heal' });
      for (const { id } of (await state()).cluster.faults) await run({ type: 'fault.clear', faultId: id });
    },
    async ledger() {
      const [{ ledger }, findings] = await Promise.all([state(), child.call('listFindings', {})]);
      return { acknowledged: ledger.acknowledged, verdicts: ledger.verdicts, findings };
    },
    exportSnapshot: async (path) =>
      void (await child.call('exportSnapshot', { file: { path: resolve(path) } })),
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}

function asText(settings: Settings = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));
}
