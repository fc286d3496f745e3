import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { classpath, runTool } from '../../test/kafka/support/jars.ts';
import { freePorts, startWatchdog, writeProperties } from '../../test/kafka/support/machine.ts';
import { BUILT } from '../../test/support/serve.ts';

/** What kafka-server-start.sh passes, but for the heap, which has a limit and no minimum. */
const BROKER_JVM = [
  '-Xmx1g',
  '-server',
  '-XX:+UseG1GC',
  '-XX:MaxGCPauseMillis=20',
  '-XX:InitiatingHeapOccupancyPercent=35',
  '-XX:+ExplicitGCInvokesConcurrent',
  '-XX:MaxInlineLevel=15',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
];

/** Both get these over Kafka's defaults. Neither flushes a write. Each load's files go before the next begins. */
const settingsFor = (brokers: number) => ({
  'default.replication.factor': brokers,
  'min.insync.replicas': Math.min(2, brokers),
  'offsets.topic.replication.factor': brokers,
  'group.initial.rebalance.delay.ms': 0,
  'log.segment.delete.delay.ms': 100,
  'log.initial.task.delay.ms': 0,
});

interface Plan {
  /** One for each process. */
  commands: string[][];
  ports: number[];
  logFolders: string[];
}

export interface Contender {
  readonly name: string;
  /** All that is done here is outside the measured start. */
  prepare(folder: string): Promise<Plan>;
}

/** Combined nodes, which are its lightest layout. */
export function kafka(name: string, nodes: number): Contender {
  async function prepare(folder: string) {
    const free = await freePorts(2 * nodes);
    const [ports, quorumPorts] = [free.slice(0, nodes), free.slice(nodes)];
    const logFolders = ports.map((_, id) => join(folder, String(id)));
    const commands = [];
    for (const [id, logFolder] of logFolders.entries()) {
      const path = `${logFolder}.properties`;
      writeProperties(path, {
        'node.id': id,
        'process.roles': 'broker,controller',
        listeners: `PLAINTEXT://127.0.0.1:${ports[id]},CONTROLLER://127.0.0.1:${quorumPorts[id]}`,
        'controller.listener.names': 'CONTROLLER',
        'controller.quorum.voters': quorumPorts.map((port, voter) => `${voter}@127.0.0.1:${port}`).join(),
        'log.dirs': logFolder,
        ...settingsFor(nodes),
      });
      const format = ['format', '--cluster-id', 'AGJyb2tlcmxhYi1iZW5jaA', '--config', path];
      const { exitCode, stderr } = await runTool('kafka.tools.StorageTool', format);
      if (exitCode !== 0) throw new Error(stderr);
      commands.push(['java', ...BROKER_JVM, '-cp', await classpath(), 'kafka.Kafka', path]);
    }
    return { commands, ports, logFolders };
  }
  return { name, prepare };
}

/** Below the range that the system hands out, so that its neighbours are likely to be free too. */
const PORT = 20_000 + (process.pid % 1000) * 10;
const PORTS = [PORT, PORT + 1, PORT + 2];

export const brokerlab: Contender = {
  name: 'Brokerlab',
  async prepare(folder) {
    const settings = Object.entries(settingsFor(3)).flatMap(([name, value]) => [
      '--config',
      `${name}=${value}`,
    ]);
    return {
      commands: [[...BUILT, 'serve', '--data', join(folder, 'data'), '--port', String(PORT), ...settings]],
      ports: PORTS,
      logFolders: [0, 1, 2].map((id) => join(folder, `data/cluster/broker-${id}`)),
    };
  },
};

export const bare: Contender = {
  name: 'Bare Node',
  prepare: async (folder) => ({
    commands: [[process.execPath, join(import.meta.dirname, 'bare/server.ts'), folder, String(PORT)]],
    ports: PORTS,
    logFolders: [0, 1, 2].map((id) => join(folder, String(id))),
  }),
};

export type Launched = Awaited<ReturnType<typeof launch>>;

/** Returns as soon as the processes exist. */
export async function launch(contender: Contender) {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
  const watchdog = startWatchdog(folder);
  const { commands, ports, logFolders } = await contender.prepare(folder);
  const launchedMs = performance.now();
  const children = commands.map(([program, ...args]) => spawn(program, args, { stdio: 'ignore' }));
  const pids = children.map(({ pid }) => pid as number);
  watchdog.stdin.write(`${pids.join(' ')}\n`);
  return {
    launchedMs,
    pids,
    logFolders,
    bootstrap: ports.map((port) => `127.0.0.1:${port}`).join(),
    async [Symbol.asyncDispose]() {
      watchdog.stdin.end();
      await once(watchdog, 'exit');
    },
  };
}
