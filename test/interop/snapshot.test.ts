import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { scratch } from '../hosts/support.ts';
import { runProgram } from '../live/support/driver.ts';
import { eventually } from '../live/support/probe.ts';
import { quickCluster } from '../live/support/scenario.ts';
import { brokerlab, serve } from '../support/serve.ts';
import { kafkaTool } from './kafka-tools.ts';

const PARTITIONS = 3;

test(
  'a snapshot taken under load has all that was acknowledged before it, and dump-log reads it',
  { timeout: 300_000 },
  async () => {
    const { cluster, probe } = await quickCluster({ 'offsets.topic.num.partitions': 2 });
    await probe.createTopic('orders', PARTITIONS, { 'segment.bytes': 1 << 20 });
    await probe.createTopic('read', 1);
    await probe.append(
      'read',
      0,
      buildBatch([{ key: null, value: Buffer.from('x'), timestampMs: Date.now() }]),
    );
    execFileSync('kcat', [
      '-b',
      cluster.bootstrap,
      '-G',
      'g',
      '-X',
      'auto.offset.reset=earliest',
      '-c',
      '1',
      '-q',
      'read',
    ]);

    // Kafka's own delivery reports say what was acknowledged, and a retry would show as a failure.
    const kcat = runProgram([
      'bash',
      '-c',
      'exec kcat "$@" 2>&1',
      'kcat',
      '-P',
      '-b',
      cluster.bootstrap,
      '-t',
      'orders',
      '-K:',
      '-vv',
      '-X',
      'retries=0',
    ]);
    let sent = 0;
    const feeding = setInterval(
      () => kcat.write(Array.from({ length: 100 }, () => `${sent++}:${'x'.repeat(500)}`)),
      10,
    );
    onTestFinished(() => clearInterval(feeding));
    const reports = () =>
      kcat.lines.flatMap((line) => [...line.matchAll(/delivered to partition (\d+) \(offset (\d+)\)/g)]);
    await eventually(() => expect(reports().length).toBeGreaterThan(10_000));

    const folder = scratch();
    const [zip, imported, unzipped] = ['s.zip', 'imported', 'unzipped'].map((name) => join(folder, name));
    const acknowledged = reports();
    await cluster.cli('snapshot', 'export', zip);
    clearInterval(feeding);
    await kcat.finish();
    expect(reports()).toHaveLength(sent);
    expect(sent).toBeGreaterThan(acknowledged.length);

    expect((await brokerlab(['snapshot', 'import', zip, '--data', cluster.dataDir])).stderr).toContain(
      'not empty',
    );
    expect((await brokerlab(['snapshot', 'import', zip, '--data', imported])).code).toBe(0);
    await using copy = await serve({ dataDir: imported });
    const keysIn = ({ bootstrap }) => {
      const args = ['-C', '-b', bootstrap, '-t', 'orders', '-e', '-q', '-f', '%p@%o %k\n'];
      const lines = execFileSync('kcat', args, { encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n');
      const keys = new Map(lines.map((line) => line.split(' ') as [string, string]));
      return acknowledged.map(([, partition, offset]) => keys.get(`${partition}@${offset}`));
    };
    const copied = keysIn(copy);
    expect(copied).not.toContain(undefined);
    expect(copied).toEqual(keysIn(cluster));

    const ids = async (served) => (await served.status()).topics.map(({ name, id }) => [name, id]);
    expect(await ids(copy)).toEqual(await ids(cluster));
    const group = await copy.cli(
      'consumer-groups',
      '--bootstrap-server',
      copy.bootstrap,
      '--describe',
      '--group',
      'g',
    );
    expect(group).toMatch(/g +read +0 +1 +1 +0/);

    execFileSync('python3', ['-m', 'zipfile', '--extract', zip, unzipped]);
    const segments = globSync(join(unzipped, 'broker-1/orders-*/*.log'));
    expect(segments.length).toBeGreaterThan(PARTITIONS);
    const { stdout } = await kafkaTool('dump-log', ['--files', segments.join()]);
    expect(stdout).not.toMatch(/isvalid: false|invalid bytes/);
    const dumped = [...stdout.matchAll(/ count: (\d+)/g)].reduce((sum, [, count]) => sum + Number(count), 0);
    expect(dumped).toBeGreaterThanOrEqual(acknowledged.length);
  },
);
