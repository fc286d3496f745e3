import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { AddPartitionsToTxn } from '../../src/main/protocol/messages/add-partitions-to-txn.ts';
import { FindCoordinator } from '../../src/main/protocol/messages/find-coordinator.ts';
import { InitProducerId } from '../../src/main/protocol/messages/init-producer-id.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { readMarker } from '../../src/main/protocol/records/marker.ts';
import { jars } from '../kafka/support/jars.ts';
import { eventually } from '../live/support/probe.ts';
import { quickCluster } from '../live/support/scenario.ts';
import { kafkaTool } from './kafka-tools.ts';

const TIMES = [1000, 2000, 3000, 4000, 5000];
const RECORDS = TIMES.map((timestampMs) => ({ key: null, value: Buffer.from('v'), timestampMs }));

/** A cluster with the topic "t", of one partition. */
async function setUp() {
  const { cluster, probe } = await quickCluster();
  await probe.createTopic('t', 1, { 'retention.ms': -1 });
  const tool = async (name, args, input?) => {
    const { stdout } = await kafkaTool(
      name,
      ['--bootstrap-server', cluster.bootstrap, ...args.split(' ')],
      input,
    );
    return stdout.replaceAll(/[ \t]+/g, ' ');
  };
  /** Runs a tool whose last argument is a JSON file. */
  const toolWithFile = async (name, args, contents) => {
    const path = join(cluster.dataDir, 'argument.json');
    writeFileSync(path, JSON.stringify(contents));
    return (await kafkaTool(name, ['--bootstrap-server', cluster.bootstrap, ...args.split(' '), path]))
      .stdout;
  };
  const partition = async () => (await probe.partitions('t'))[0];
  return { cluster, probe, tool, toolWithFile, partition };
}

describe("Kafka's own tools", { timeout: 180_000 }, () => {
  beforeAll(async () => void (await jars()), 600_000);

  test('topics creates, grows, describes, lists and deletes', async () => {
    const { tool } = await setUp();
    expect(await tool('topics', '--create --topic u --partitions 2 --config retention.ms=5000')).toContain(
      'Created topic u.',
    );
    await tool('topics', '--alter --topic u --partitions 3');
    const described = await tool('topics', '--describe --topic u');
    expect(described).toMatch(
      /Topic: u TopicId: \S{22} PartitionCount: 3 ReplicationFactor: 3 Configs: .*retention.ms=5000/,
    );
    expect(described).toMatch(/Partition: 2 Leader: \d Replicas: \d,\d,\d Isr: \d,\d,\d Elr: LastKnownElr:/);
    await tool('topics', '--delete --topic u');
    expect(await tool('topics', '--list')).toBe('t\n');
  });

  test('configs changes and describes the settings of a topic and of a broker', async () => {
    const { tool } = await setUp();
    await tool(
      'configs',
      '--alter --topic t --add-config cleanup.policy=[compact,delete] --delete-config retention.ms',
    );
    const topic = await tool('configs', '--describe --topic t');
    expect(topic).toContain('cleanup.policy=compact,delete sensitive=false synonyms={DYNAMIC_TOPIC_CONFIG');
    expect(topic).not.toContain(' retention.ms=');
    await tool('configs', '--alter --broker 1 --add-config message.max.bytes=5000');
    const broker = await tool('configs', '--describe --broker 1 --all');
    expect(broker).toContain('message.max.bytes=5000 sensitive=false synonyms={DYNAMIC_BROKER_CONFIG');
  });

  test('the console producer and consumer pass records, and consumer-groups manages the group', async () => {
    const { tool } = await setUp();
    await tool('console-producer', '--topic t', 'one\ntwo\nthree\n');
    expect(await tool('console-consumer', '--topic t --group g --from-beginning --max-messages 2')).toBe(
      'one\ntwo\n',
    );
    expect(await tool('consumer-groups', '--describe --group g')).toContain('g t 0 2 3 1 ');
    await tool('consumer-groups', '--reset-offsets --group g --topic t --shift-by -1 --execute');
    expect(await tool('console-consumer', '--topic t --group g --max-messages 1')).toBe('two\n');
    expect(await tool('consumer-groups', '--list --state')).toContain('g Empty');
    expect(await tool('consumer-groups', '--delete-offsets --group g --topic t')).toContain('t 0 Successful');
    expect(await tool('consumer-groups', '--delete --group g')).toContain('was successful');
  });

  test('get-offsets, delete-records and log-dirs see the log', async () => {
    const { probe, tool, toolWithFile } = await setUp();
    const batch = buildBatch(RECORDS);
    await probe.append('t', 0, batch);
    const offsets = await Promise.all(
      ['latest', '2500', 'max-timestamp'].map((time) => tool('get-offsets', `--topic t --time ${time}`)),
    );
    expect(offsets).toEqual(['t:0:5\n', 't:0:2\n', 't:0:4\n']);

    const { brokers } = JSON.parse((await tool('log-dirs', '--describe --topic-list t')).split('\n').at(-2));
    expect(brokers.map(({ logDirs }) => logDirs[0].partitions)).toMatchObject(
      Array(3).fill([{ partition: 't-0', size: batch.length }]),
    );

    const deletion = { version: 1, partitions: [{ topic: 't', partition: 0, offset: 3 }] };
    expect(await toolWithFile('delete-records', '--offset-json-file', deletion)).toContain(
      'low_watermark: 3',
    );
    expect(await tool('get-offsets', '--topic t --time earliest')).toBe('t:0:3\n');
  });

  test('reassign-partitions moves replicas under a throttle, and leader-election follows the new order', async () => {
    const { tool, toolWithFile, partition } = await setUp();
    const { leaderId } = await partition();
    const replicas = [(leaderId + 1) % 3, leaderId];
    const plan = { version: 1, partitions: [{ topic: 't', partition: 0, replicas }] };
    const reassign = (args) => toolWithFile('reassign-partitions', `${args} --reassignment-json-file`, plan);
    expect(await reassign('--execute --throttle 1000000')).toContain(
      'Successfully started partition reassignment for t-0',
    );
    await eventually(async () =>
      expect(await partition()).toMatchObject({ leaderId, replicaNodes: replicas }),
    );
    expect(await reassign('--verify')).toMatch(/t-0 is completed[^]*Clearing topic-level throttles/);

    expect(await tool('leader-election', '--election-type preferred --all-topic-partitions')).toContain(
      'Successfully completed',
    );
    await eventually(async () => expect((await partition()).leaderId).toBe(replicas[0]));
  });

  test('transactions lists, describes and aborts an open transaction', async () => {
    const { probe, tool } = await setUp();
    const coordinator = await eventually(async () => {
      const { errorCode, nodeId } = await probe.callAny(FindCoordinator, { key: 'tx', keyType: 1 }, 3);
      expect(errorCode).toBe(0);
      return nodeId;
    });
    const { producerId, producerEpoch } = await eventually(async () => {
      const response = await probe.call(coordinator, InitProducerId, {
        transactionalId: 'tx',
        transactionTimeoutMs: 600_000,
      });
      expect(response.errorCode).toBe(0);
      return response;
    });
    await probe.call(coordinator, AddPartitionsToTxn, {
      v3AndBelowTransactionalId: 'tx',
      v3AndBelowProducerId: producerId,
      v3AndBelowProducerEpoch: producerEpoch,
      v3AndBelowTopics: [{ name: 't', partitions: [0] }],
    });
    await probe.append(
      't',
      0,
      buildBatch(RECORDS, { producerId, producerEpoch, baseSequence: 0, transactional: true }),
      'tx',
    );

    const [listed, described, producers] = await Promise.all(
      ['list', 'describe --transactional-id tx', 'describe-producers --topic t --partition 0'].map((args) =>
        tool('transactions', args),
      ),
    );
    expect(listed).toContain(`tx ${coordinator} ${producerId} Ongoing`);
    expect(described).toMatch(/ Ongoing 600000 \d+ \d+ t-0/);
    expect(producers).toContain(`${producerId} ${producerEpoch} -1 4 5000 0`);
    await tool('transactions', 'abort --topic t --partition 0 --start-offset 0');
    expect(readMarker((await probe.log('t'))[0].at(-1))).toMatchObject({ committed: false });
  });

  test('the two perf tools move every record', async () => {
    const { tool } = await setUp();
    const produced = await tool(
      'producer-perf-test',
      '--topic t --num-records 50000 --record-size 200 --throughput -1',
    );
    expect(produced).toMatch(/^50000 records sent/m);
    const consumed = await tool('consumer-perf-test', '--topic t --num-records 50000');
    expect(consumed.split('\n').at(-2).split(', ')[4]).toBe('50000');
  });
});
