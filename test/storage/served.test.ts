import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, test } from 'vitest';
import { PATIENTLY } from '../hosts/support.ts';
import { serve } from '../support/serve.ts';

const BATCHES = 10;
const BATCH_BYTES = 1070;
const segmentOf = (topic) => `broker-0/${topic}-0/00000000000000000000.log`;

/** By the topic that each is done to. */
const MISHAPS = {
  unindexed: (file) => rmSync(file.replace(/log$/, 'index'), { force: true }),
  garbled: (file) => writeFileSync(file.replace(/log$/, 'timeindex'), 'not an index at all'),
  extended: (file) => appendFileSync(file, 'x'.repeat(100)),
  shortened: (file) => truncateSync(file, statSync(file).size - 70),
  flipped(file) {
    const bytes = readFileSync(file);
    bytes[(BATCHES - 2) * BATCH_BYTES + 500] ^= 1;
    writeFileSync(file, bytes);
  },
};

async function fill({ bootstrap }, replicas) {
  const kafka = new Kafka({ brokers: bootstrap.split(','), logLevel: logLevel.NOTHING });
  const [admin, producer] = [
    kafka.admin(),
    kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner }),
  ];
  const topics = Object.keys(MISHAPS);
  await Promise.all([admin.connect(), producer.connect()]);
  await admin.createTopics({
    topics: topics.map((topic) => ({ topic, replicaAssignment: [{ partition: 0, replicas }] })),
  });
  const topicMessages = topics.map((topic) => ({ topic, messages: [{ value: 'v'.repeat(1000) }] }));
  for (let count = 0; count < BATCHES; count++) await producer.sendBatch({ topicMessages });
  await Promise.all([admin.disconnect(), producer.disconnect()]);
}

test.each([
  ['SIGTERM', [0]],
  ['SIGKILL', [0]],
  ['SIGTERM', [0, 1, 2]],
  ['SIGKILL', [0, 1, 2]],
])('files spoilt after %s, with replicas %j, are mended or named by serve', async (signal, replicas) => {
  await using cluster = await serve({ brokers: replicas.length });
  await fill(cluster, replicas);
  await cluster.stop(signal);
  for (const [topic, spoil] of Object.entries(MISHAPS))
    spoil(join(cluster.dataDir, 'cluster', segmentOf(topic)));
  await cluster.start();

  const damage = `${segmentOf('flipped')} has a corrupt batch at byte ${(BATCHES - 2) * BATCH_BYTES}.`;
  // After a kill, the indexes of what was not flushed are written anew in any case.
  const reindexed = signal === 'SIGTERM' ? ['garbled', 'unindexed'] : [];
  await expect
    .poll(() => cluster.stderr.match(/^Broker .*/gm)?.sort(), PATIENTLY)
    .toEqual([
      `Broker 0 cut a torn tail of 100 bytes from ${segmentOf('extended')}. The log now ends at offset 10.`,
      `Broker 0 cut a torn tail of 1000 bytes from ${segmentOf('shortened')}. The log now ends at offset 9.`,
      ...reindexed.map((topic) => `Broker 0 rebuilt the index of ${segmentOf(topic)}.`),
      `Broker 0 took its replica of flipped-0 offline. ${damage}`,
    ]);
  expect(await cluster.cli('status')).toContain(damage);

  const rebuilt = await cluster.tryCli('partition', 'rebuild', 'flipped', 0, 0);
  expect(rebuilt.code, rebuilt.stderr).toBe(replicas.length === 1 ? 1 : 0);
  const sizes = () =>
    Object.keys(MISHAPS).map(
      (topic) => statSync(join(cluster.dataDir, 'cluster', segmentOf(topic))).size / BATCH_BYTES,
    );
  await expect.poll(sizes, PATIENTLY).toEqual([10, 10, 10, replicas.length === 1 ? 9 : 10, 10]);
});
