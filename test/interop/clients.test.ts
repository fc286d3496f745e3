import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CODECS } from '../../src/main/protocol/records/batch.ts';
import { KAFKA_VERSION } from '../kafka/support/jars.ts';
import { withArguments, type Client } from '../live/support/driver.ts';
import { describeClient, quickCluster } from '../live/support/scenario.ts';
import { DRIVERS, goProgram, javaProgram, pythonProgram } from './install.ts';

const driver = (name, program, groupProtocol?): Client => ({
  name,
  codecs: CODECS,
  groupProtocol,
  install: async () => withArguments(...(await program())),
});
const java = (version) => () => javaProgram('Driver', [`org.apache.kafka:kafka-clients:${version}`]);
const confluent = () => pythonProgram('confluent_driver.py');

function kcat(action, bootstrap, topic, codec) {
  const settings = (...pairs) => pairs.flatMap((pair) => ['-X', pair]);
  // Without -E it gives up the moment that every broker is down.
  const common = ['kcat', '-E', '-b', bootstrap, '-K:', ...settings('reconnect.backoff.max.ms=500')];
  if (action === 'consume') {
    const group = settings(
      'auto.offset.reset=earliest',
      'heartbeat.interval.ms=500',
      'auto.commit.interval.ms=200',
    );
    return [...common, '-u', ...group, '-G', topic, topic];
  }
  const transaction = action === 'commit' ? settings(`transactional.id=${topic}`) : [];
  return [
    ...common,
    '-P',
    '-t',
    topic,
    ...settings('acks=all', `compression.codec=${codec}`),
    ...transaction,
  ];
}

/** KafkaJS needs only Node, so it takes the same tests in test/live. */
const CLIENTS: Client[] = [
  driver(`Java ${KAFKA_VERSION}`, java(KAFKA_VERSION)),
  driver(`Java ${KAFKA_VERSION} with group.protocol=consumer`, java(KAFKA_VERSION), 'consumer'),
  driver('Java 2.8.2', java('2.8.2')),
  { name: 'kcat', codecs: CODECS, onlyCommits: true, install: async () => kcat },
  driver('confluent-kafka', confluent),
  driver('confluent-kafka with group.protocol=consumer', confluent, 'consumer'),
  driver('kafka-python', () => pythonProgram('kafka_python_driver.py')),
  driver('@platformatic/kafka', () => [process.execPath, join(DRIVERS, 'platformatic.ts')]),
  driver('franz-go', () => goProgram('franz')),
  driver('sarama', () => goProgram('sarama')),
];

CLIENTS.forEach((client) => describeClient(client));

test('kcat lists the brokers and the partitions', async () => {
  const { cluster, probe } = await quickCluster();
  await probe.createTopic('orders', 2);
  const { brokers, topics } = JSON.parse(
    execFileSync('kcat', ['-b', cluster.bootstrap, '-L', '-J'], { encoding: 'utf8' }),
  );
  expect(brokers.map(({ name }) => name).sort()).toEqual(probe.addresses.toSorted());
  expect(topics.map(({ topic, partitions }) => [topic, partitions.map(({ isrs }) => isrs.length)])).toEqual([
    ['orders', [3, 3]],
  ]);
});
