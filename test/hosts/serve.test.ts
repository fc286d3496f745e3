import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, test } from 'vitest';
import { brokerlab, FROM_SOURCE, launch, serve } from '../support/serve.ts';
import { PATIENTLY, scratch, takenPort } from './support.ts';

const kafkaOf = ({ bootstrap }) => new Kafka({ brokers: bootstrap.split(','), logLevel: logLevel.NOTHING });

async function connected(client, use) {
  await client.connect();
  return use(client).finally(() => client.disconnect());
}

const createTopic = (cluster, topic) =>
  connected(kafkaOf(cluster).admin(), (admin) => admin.createTopics({ topics: [topic] }));

const produce = (cluster, topic, values) =>
  connected(kafkaOf(cluster).producer({ createPartitioner: Partitioners.DefaultPartitioner }), (producer) =>
    producer.send({ topic, acks: -1, messages: values.map((value) => ({ value })) }),
  );

const partitionsOf = async (cluster, name) =>
  (await cluster.status()).topics.find((topic) => topic.name === name).partitions;

test('the starting cluster has three brokers in three racks, and prints only its ready line', async () => {
  await using cluster = await serve();
  expect(await cluster.status()).toMatchObject({
    controller: { id: 100, epoch: 1 },
    brokers: ['a', 'b', 'c'].map((rack, id) => ({ id, rack, state: 'running' })),
    topics: [],
  });
  expect(cluster.bootstrap).toMatch(/^(127\.0\.0\.1:\d+,){2}127\.0\.0\.1:\d+$/);
  expect(await cluster.stop('SIGINT')).toMatchObject({
    code: 0,
    stdout: `ready ${cluster.bootstrap}\n`,
    stderr: '',
  });
  expect(readdirSync(cluster.dataDir)).toEqual(['cluster', 'clusters.json']);
});

test('with racks 0,0,2,2, every partition of two replicas spans both racks', async () => {
  await using cluster = await serve({ brokers: 4, racks: '0,0,2,2' });
  await createTopic(cluster, { topic: 't', numPartitions: 12, replicationFactor: 2 });
  const { brokers, topics } = await cluster.status();
  expect(brokers.map(({ rack }) => rack)).toEqual(['0', '0', '2', '2']);
  const racks = topics[0].partitions.map(({ replicas }) => replicas.map((id) => brokers[id].rack).sort());
  expect(racks).toEqual(Array(12).fill(['0', '2']));
});

test('rack labels repeat, however their commas are typed, and --combined and --config take effect', async () => {
  await using cluster = await serve({ racks: '东， 西', combined: true, settings: { 'num.partitions': 4 } });
  await produce(cluster, 'made-on-first-use', ['v']);
  const { brokers, controller, topics } = await cluster.status();
  expect(brokers.map(({ rack }) => rack)).toEqual(['东', '西', '东']);
  expect([0, 1, 2]).toContain(controller.id);
  expect(topics[0].partitions).toHaveLength(4);
});

test.each(['SIGTERM', 'SIGKILL'])(
  'after %s, a folder with spaces and Chinese in its path reopens as it was',
  async (signal) => {
    await using cluster = await serve({ brokers: 2, dataDir: join(scratch(), '我的 集群 #1?/data %20') });
    const { bootstrap } = cluster;
    await produce(cluster, 't', ['one', 'two', 'three']);
    await cluster.stop(signal);

    const { code, stderr } = await cluster.tryCli('status');
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`No cluster is running in ${cluster.dataDir}.`),
    ]);

    await cluster.start();
    expect(cluster.bootstrap).toBe(bootstrap);
    await expect.poll(() => cluster.stderr, PATIENTLY).toContain('as it was, and ignored --brokers, --port.');
    expect(await produce(cluster, 't', ['four'])).toMatchObject([{ baseOffset: '3' }]);
    expect(await partitionsOf(cluster, 't')).toMatchObject([{ highWatermark: 4 }]);
  },
);

test('of several processes on one folder, one runs and the others are told why not', async () => {
  const dataDir = scratch();
  const runs = [1, 2, 3].map(() => launch(['serve', '--data', dataDir, '--port', 0]));
  try {
    const outcomes = await Promise.allSettled(runs.map((run) => run.line('ready')));
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
      Array(2).fill(expect.stringContaining(`${dataDir} is locked: it is in use by another Brokerlab`)),
    );
    expect((await brokerlab(['status', '--data', dataDir])).code).toBe(0);
  } finally {
    for (const { child } of runs) child.kill('SIGKILL');
    await Promise.all(runs.map(({ ended }) => ended));
  }
});

test.skipIf(process.platform === 'win32')(
  'under npm start, it stops cleanly when its shell is ended',
  async () => {
    await using cluster = await serve({
      command: ['sh', '-c', '"$@"; :', 'sh', ...FROM_SOURCE],
      env: { npm_package_name: 'brokerlab', npm_lifecycle_event: 'start' },
    });
    await cluster.stop();
    expect(readdirSync(cluster.dataDir)).toEqual(['cluster', 'clusters.json']);
  },
);

test.skipIf(process.platform !== 'linux')(
  'brokers listen on --host and advertise --advertised-host',
  async () => {
    await using moved = await serve({ brokers: 1, flags: ['--host', '127.0.0.2'] });
    expect(moved.bootstrap).toMatch(/^127\.0\.0\.2:\d+$/);
    await produce(moved, 't', ['v']);

    await using named = await serve({ brokers: 1, flags: ['--advertised-host', 'localhost'] });
    expect(named.bootstrap).toMatch(/^localhost:\d+$/);
    const listening = { bootstrap: named.bootstrap.replace('localhost', '127.0.0.1') };
    const { brokers } = await connected(kafkaOf(listening).admin(), (admin) => admin.describeCluster());
    expect(brokers).toMatchObject([{ host: 'localhost' }]);
  },
);

test.each([
  [['--brokers', '0'], 'A cluster needs a broker.'],
  [['--brokers', '99999999999'], 'at most 32 brokers'],
  [['--brokers', 'three'], 'whole number'],
  [['--racks', 'a,,b'], 'A rack needs a name.'],
  [['--port', '70000'], 'port'],
  [['--config', 'num.partitions'], 'KEY=VALUE'],
  [['--config', 'num.partition=3'], 'num.partition'],
  [['--host', ''], 'host name'],
])('serve %j fails in one line and leaves no folder', async (flags, cause) => {
  const dataDir = join(scratch(), 'new');
  const { code, stdout, stderr } = await brokerlab(['serve', '--data', dataDir, '--port', 0, ...flags]);
  expect([code, stdout, existsSync(dataDir)]).toEqual([1, '', false]);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('a taken port and a file in place of the folder are named', async () => {
  const dataDir = join(scratch(), 'new');
  const { port } = await takenPort();
  const taken = await brokerlab(['serve', '--data', dataDir, '--brokers', 1, '--port', port]);
  expect([taken.code, taken.stderr, existsSync(dataDir)]).toEqual([
    1,
    expect.stringMatching(`Port ${port} .* with --port \\d+`),
    false,
  ]);

  writeFileSync(dataDir, '');
  const { stderr } = await brokerlab(['serve', '--data', dataDir, '--port', 0]);
  expect(stderr).toContain(`Cannot use ${dataDir} as a data folder`);
});

test('a saved cluster whose port is taken moves with the flag that is offered', async () => {
  const dataDir = scratch();
  const first = await serve({ dataDir, brokers: 1 });
  await first.stop();
  await takenPort(Number(first.bootstrap.split(':')[1]));
  expect((await brokerlab(['serve', '--data', dataDir])).stderr).toMatch(/with --move-to \d+/);
  await using moved = await serve({ dataDir, flags: ['--move-to', 0] });
  expect(moved.bootstrap).not.toBe(first.bootstrap);
  expect(await moved.cli('--cluster', 'local', 'status')).toContain(moved.bootstrap);
  expect((await moved.tryCli('status', '--cluster', 'other')).stderr).toContain('The folder has: local');
});
