import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONTROLLER_ID, DEFAULT_RACKS } from '../../../src/shared/cluster/spec.ts';
import type { SaslMechanism, Security } from '../../../src/shared/connections/security.ts';
import { startingOverrides } from '../../../src/shared/settings/broker.ts';
import type { Overrides } from '../../../src/shared/settings/setting.ts';
import { CACHE_FOLDER, classpath, KAFKA_VERSION, LIGHT_JVM, runTool } from './jars.ts';
import { freePorts, startWatchdog, writeProperties } from './machine.ts';
import { makeKeyStore, scramArguments, secureListener, USER } from './secure-listeners.ts';
import { SHORT_TIMERS } from './short-timers.ts';

export const BROKER_IDS = DEFAULT_RACKS.map((_, id) => id);
const NODE_IDS = [CONTROLLER_ID, ...BROKER_IDS];

/** The classes that a broker loaded, as it saved them at its first clean stop. They shorten later starts. */
const CLASS_ARCHIVE = join(CACHE_FOLDER, `kafka-${KAFKA_VERSION}.jsa`);

const LOGGING = [
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
  '-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info',
];

/** These fit Kafka into a small heap and a few threads. No client can tell. */
const SMALL = {
  'log.cleaner.dedupe.buffer.size': '4194304',
  'num.network.threads': '2',
  'num.io.threads': '4',
  'background.threads': '2',
};

/** Apache Kafka in the shape of Brokerlab's starting cluster: brokers 0 to 2 and controller 100. */
export class ApacheKafka {
  readonly #folder = mkdtempSync(join(tmpdir(), 'apache-kafka-'));
  readonly #watchdog = startWatchdog(this.#folder);
  readonly #running = new Map<number, ChildProcess>();
  readonly #ports: number[];
  #certificate = '';

  private constructor(ports: number[]) {
    this.#ports = ports;
  }

  /** Resolves once every broker takes requests. */
  static async start(settings: Overrides = {}, { secure = false } = {}): Promise<ApacheKafka> {
    const kafka = new ApacheKafka(await freePorts(NODE_IDS.length + BROKER_IDS.length));
    try {
      await kafka.#format(settings, secure);
      await Promise.all(NODE_IDS.map((id) => kafka.start(id)));
      return kafka;
    } catch (error) {
      await kafka.close();
      throw error;
    }
  }

  get bootstrapServers(): string {
    return BROKER_IDS.map((id) => this.address(id)).join();
  }

  address(nodeId: number): string {
    return `127.0.0.1:${this.#ports[NODE_IDS.indexOf(nodeId)]}`;
  }

  /** The SASL_SSL listeners, of a cluster that was started with them. */
  get secureServers(): string {
    return BROKER_IDS.map((id) => this.#secureAddress(id)).join();
  }

  /** What those listeners accept. */
  security(mechanism: SaslMechanism = 'SCRAM-SHA-512') {
    return { tls: { ca: this.#certificate }, login: { mechanism, ...USER } } satisfies Security;
  }

  /** Holds a folder for each of the broker's replicas. */
  logFolder(nodeId: number): string {
    return join(this.#folder, String(nodeId));
  }

  /** Starts a node that is down, and resolves once it serves; or thaws a frozen one. */
  async start(nodeId: number): Promise<void> {
    if (this.#running.get(nodeId)?.kill('SIGCONT')) return;
    const sharing = existsSync(CLASS_ARCHIVE)
      ? `-XX:SharedArchiveFile=${CLASS_ARCHIVE}`
      : `-XX:ArchiveClassesAtExit=${this.logFolder(nodeId)}.jsa`;
    const command = [...LIGHT_JVM, ...LOGGING, sharing, '-cp', await classpath(), 'kafka.Kafka'];
    const jvm = spawn('java', [...command, this.#configPath(nodeId)], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    this.#track(nodeId, jvm);
    let log = '';
    await new Promise<void>((resolve, reject) => {
      jvm.stderr.setEncoding('utf8').on('data', (text) => {
        log = log.slice(-8000) + text;
        if (log.includes('Kafka Server started')) resolve();
      });
      jvm.on('error', reject);
      jvm.on('close', () => reject(new Error(`Kafka's node ${nodeId} ended before it served:\n${log}`)));
    });
  }

  /** A controlled shutdown. */
  async stop(nodeId: number): Promise<void> {
    await this.#end(nodeId, 'SIGTERM');
    const archive = `${this.logFolder(nodeId)}.jsa`;
    if (nodeId === CONTROLLER_ID || existsSync(CLASS_ARCHIVE) || !existsSync(archive)) return;
    copyFileSync(archive, `${CLASS_ARCHIVE}.${process.pid}`);
    renameSync(`${CLASS_ARCHIVE}.${process.pid}`, CLASS_ARCHIVE);
  }

  kill(nodeId: number): Promise<void> {
    return this.#end(nodeId, 'SIGKILL');
  }

  async freeze(nodeId: number): Promise<void> {
    this.#running.get(nodeId)?.kill('SIGSTOP');
  }

  /** Kills every node and removes the data. */
  async close(): Promise<void> {
    await Promise.all(NODE_IDS.map((id) => this.kill(id)));
    this.#watchdog.stdin.end();
    await once(this.#watchdog, 'exit');
  }

  async #end(nodeId: number, signal: NodeJS.Signals): Promise<void> {
    const jvm = this.#running.get(nodeId);
    if (jvm?.kill(signal)) await once(jvm, 'exit');
  }

  #track(nodeId: number, jvm: ChildProcess): void {
    const report = (): void => {
      this.#watchdog.stdin.write(`${[...this.#running.values()].map(({ pid }) => pid).join(' ')}\n`);
    };
    this.#running.set(nodeId, jvm);
    report();
    jvm.on('exit', () => {
      this.#running.delete(nodeId);
      report();
    });
  }

  #secureAddress(brokerId: number): string {
    return `127.0.0.1:${this.#ports[NODE_IDS.length + brokerId]}`;
  }

  #configPath(nodeId: number): string {
    return `${this.logFolder(nodeId)}.properties`;
  }

  async #format(settings: Overrides, secure: boolean): Promise<void> {
    const keyStore = secure ? await makeKeyStore(this.#folder, 'broker') : undefined;
    this.#certificate = keyStore?.certificate ?? '';
    // An id that starts with a dash would be read as an option.
    const clusterId = Buffer.concat([Buffer.of(0), randomBytes(15)]).toString('base64url');
    for (const id of NODE_IDS) {
      const role: Overrides =
        id === CONTROLLER_ID
          ? { 'process.roles': 'controller', listeners: `CONTROLLER://${this.address(id)}` }
          : {
              'process.roles': 'broker',
              listeners: `PLAINTEXT://${this.address(id)}`,
              'broker.rack': DEFAULT_RACKS[id],
              ...(keyStore && {
                ...secureListener(keyStore.path),
                listeners: `PLAINTEXT://${this.address(id)},SECURE://${this.#secureAddress(id)}`,
              }),
            };
      writeProperties(this.#configPath(id), {
        'node.id': id,
        'log.dirs': this.logFolder(id),
        'controller.listener.names': 'CONTROLLER',
        'controller.quorum.voters': `${CONTROLLER_ID}@${this.address(CONTROLLER_ID)}`,
        ...role,
        ...SMALL,
        ...startingOverrides(BROKER_IDS.length),
        ...settings,
      });
    }
    // This file is all that a broker needs of formatting, and writing it saves three JVMs.
    for (const id of BROKER_IDS) {
      mkdirSync(this.logFolder(id));
      const identity = { version: 1, 'cluster.id': clusterId, 'node.id': id };
      writeProperties(join(this.logFolder(id), 'meta.properties'), identity);
    }
    const args = ['format', '--cluster-id', clusterId, '--config', this.#configPath(CONTROLLER_ID)];
    if (secure) args.push(...scramArguments());
    if (settings['lab.eligible.leader.replicas.enable'] === 'false') {
      args.push('--feature', 'eligible.leader.replicas.version=0');
    }
    const { exitCode, stdout, stderr } = await runTool('kafka.tools.StorageTool', args);
    if (exitCode !== 0) throw new Error(`Kafka's controller could not be formatted:\n${stdout}${stderr}`);
  }
}

let shared: { key: string; kafka: Promise<ApacheKafka> } | undefined;

/**
 * The one Kafka of this test run, which ends with it. Files that ask for the same settings get the same
 * cluster, so they use names of their own and leave every node running. Other settings replace it.
 */
export function sharedKafka(
  settings: Overrides = SHORT_TIMERS,
  { secure = false } = {},
): Promise<ApacheKafka> {
  const key = JSON.stringify([settings, secure]);
  if (shared?.key !== key) {
    const closed = Promise.allSettled([shared?.kafka.then((kafka) => kafka.close())]);
    shared = { key, kafka: closed.then(() => ApacheKafka.start(settings, { secure })) };
  }
  return shared.kafka;
}
