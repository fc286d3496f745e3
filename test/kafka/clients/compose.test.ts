import { execFile, spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { composeFile } from '../../../src/shared/mirror/compose.ts';
import { shellQuote } from '../../../src/shared/shell-quote.ts';
import { valuesOf } from '../../client/bench.ts';
import { propertiesOf, readCompose } from '../../mirror/compose-file.ts';
import { SimCluster } from '../../support/sim-cluster.ts';
import { classpath, LIGHT_JVM, runTool } from '../support/jars.ts';
import { freePorts, startWatchdog, writeProperties } from '../support/machine.ts';
import { liveBench } from './live-bench.ts';

const RACK = '北 $HOME \\ "a"';

/** With no containers, each service's ports and folder become free ones of this machine. All else is as written. */
async function startServices({ topics, ...nodes }) {
  const folder = mkdtempSync(join(tmpdir(), 'compose-'));
  const watchdog = startWatchdog(folder);
  onTestFinished(() => void watchdog.stdin.end());
  const names = Object.keys(nodes);
  const ports = await freePorts(3 * names.length);
  const address = (name: string, port: string) =>
    `127.0.0.1:${ports[3 * names.indexOf(name) + Number(port) - 9092]}`;
  const local = (text: string) =>
    text.replace(/(controller|broker-\d+):(909\d)/g, (_, name, port) => address(name, port));
  const java = [
    'java',
    ...LIGHT_JVM,
    '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
    '-cp',
    await classpath(),
  ];
  const pids = [];
  for (const name of names) {
    const [, published, inner] = nodes[name].ports?.[0].split(':') ?? [];
    const placed = Object.entries(propertiesOf(nodes[name])).map(([setting, value]) => [
      setting,
      local(value.replaceAll('://:', `://${name}:`).replace(`127.0.0.1:${published}`, `${name}:${inner}`)),
    ]);
    const path = join(folder, `${name}.properties`);
    const small = { 'log.dirs': join(folder, name), 'log.cleaner.dedupe.buffer.size': 2 ** 22 };
    writeProperties(path, { ...Object.fromEntries(placed), ...small });
    const format = ['format', '--cluster-id', 'AAECAwQFBgcICQoLDA0ODw', '--config', path];
    expect(await runTool('kafka.tools.StorageTool', format)).toMatchObject({ exitCode: 0 });
    pids.push(spawn(java[0], [...java.slice(1), 'kafka.Kafka', path], { stdio: 'ignore' }).pid);
    watchdog.stdin.write(`${pids.join(' ')}\n`);
  }
  const [shell, flag, script] = topics.entrypoint;
  const tool = [...java, 'org.apache.kafka.tools.TopicCommand'].map(shellQuote).join(' ');
  await promisify(execFile)(shell, [flag, local(script).replace('/opt/kafka/bin/kafka-topics.sh', tool)]);
  return address('broker-0', '9092');
}

test.for([false, true])(
  'Apache Kafka starts from a Compose file (combined: %s)',
  { timeout: 300_000 },
  async (combined) => {
    const sim = new SimCluster({ racks: [RACK], combined });
    sim.createTopic('t', { partitions: 2, settings: { 'retention.ms': -1 } });
    using bench = liveBench(
      await startServices(readCompose(composeFile(sim.cluster.status())).services),
      't',
    );
    expect((await toPromise(bench.admin.describeCluster())).brokers).toMatchObject([
      { nodeId: 0, rack: RACK },
    ]);
    const settings = await toPromise(bench.admin.describeConfigs({ type: 'topic', name: 't' }));
    expect(settings.find(({ name }) => name === 'retention.ms').value).toBe('-1');
    await toPromise(bench.write(['v'], { partition: 1 }));
    expect(valuesOf(await toPromise(bench.read([{ topic: 't', partition: 1 }])))).toEqual(['v']);
  },
);
