import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { withArguments } from './support/driver.ts';
import { eventually } from './support/probe.ts';
import { describeClient, quickCluster } from './support/scenario.ts';

describeClient({
  name: 'KafkaJS',
  codecs: ['none', 'gzip'],
  abandonsGroup: true,
  install: async () =>
    withArguments(process.execPath, join(import.meta.dirname, 'support/kafkajs-driver.ts')),
});

test('KafkaJS lists the brokers, and creates, describes and deletes a topic', async () => {
  const { probe } = await quickCluster();
  const admin = new Kafka({ brokers: probe.addresses, logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  onTestFinished(() => admin.disconnect());

  const { brokers } = await admin.describeCluster();
  expect(brokers.map(({ host, port }) => `${host}:${port}`).sort()).toEqual(probe.addresses.toSorted());

  await admin.createTopics({
    topics: [{ topic: 'orders', numPartitions: 3, replicationFactor: 2 }],
    waitForLeaders: false,
  });
  const { topics } = await eventually(() => admin.fetchTopicMetadata({ topics: ['orders'] }));
  expect(topics[0].partitions.map(({ isr }) => isr.length)).toEqual([2, 2, 2]);

  await admin.deleteTopics({ topics: ['orders'] });
  await eventually(async () => expect(await admin.listTopics()).toEqual([]));
});
