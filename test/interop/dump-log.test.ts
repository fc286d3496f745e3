import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CODECS } from '../../src/main/protocol/records/batch.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { KAFKA_VERSION } from '../kafka/support/jars.ts';
import { runProgram } from '../live/support/driver.ts';
import { eventually } from '../live/support/probe.ts';
import { quickCluster } from '../live/support/scenario.ts';
import { javaProgram } from './install.ts';
import { kafkaTool } from './kafka-tools.ts';

const COMPLAINT =
  /isvalid: false|invalid bytes|mismatch|non-consecutive|out of order|error|exception|unknown|could not/i;

/** Version 4.4 expects every segment to start at offset 0, and remarks on any that starts at its base offset. */
const FIRST_OFFSET = /Non-consecutive offsets in .*\/0*(\d+)\.log\n {2}-1 is followed by \1\n/g;

test("Kafka's dump-log reads every kind of file with no complaint", { timeout: 600_000 }, async () => {
  const java = await javaProgram('Driver', [`org.apache.kafka:kafka-clients:${KAFKA_VERSION}`]);
  const { cluster, probe } = await quickCluster({
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.num.partitions': 1,
  });
  const start = (action, topic, option) => runProgram([...java, action, cluster.bootstrap, topic, option]);

  await probe.createTopic('rolled', 1, { 'segment.bytes': 4000, 'index.interval.bytes': 300 });
  for (let round = 0; round < 100; round++) {
    // Timestamps go up and down, both within a batch and between batches.
    const records = [0, 900, 300].map((agoMs) => ({
      key: Buffer.from(`key-${round}`),
      value: Buffer.from('value '.repeat(20)),
      timestampMs: Date.now() - agoMs - (round % 3) * 1000,
    }));
    await probe.append('rolled', 0, buildBatch(records, { codec: CODECS[round % CODECS.length] }));
  }
  await probe.createTopic('orders', 1);
  for (const action of ['abort', 'commit']) {
    const producer = start(action, 'orders', 'none');
    producer.write([`${action}:1`]);
    await producer.finish();
  }
  start('consume', 'orders', 'classic');
  await eventually(async () => expect(await probe.unread('orders')).toBe(0));
  await cluster.stop();

  const dump = async (pattern, ...flags) => {
    const files = globSync(`cluster/broker-0/${pattern}`, { cwd: cluster.dataDir }).map((file) =>
      join(cluster.dataDir, file),
    );
    expect(files, pattern).not.toEqual([]);
    const { stdout, stderr } = await kafkaTool('dump-log', [...flags, '--files', files.join()]);
    expect(stderr.replaceAll(FIRST_OFFSET, '')).toBe('');
    expect(stdout.split('\n').filter((line) => COMPLAINT.test(line))).toEqual([]);
    return stdout;
  };

  const segments = await dump('rolled-0/*.log', '--print-data-log');
  expect(segments.match(/^\| offset: \d+ .* key: key-\d+ payload: value/gm)).toHaveLength(300);
  expect(segments.match(/^Dumping/gm).length).toBeGreaterThan(3);
  const indexes = await dump('rolled-0/*.{index,timeindex}');
  expect(indexes).toMatch(/^offset: [1-9]\d* position: [1-9]/m);
  expect(indexes).toMatch(/^timestamp: [1-9]\d* offset: [1-9]/m);

  const transactional = await dump('orders-0/*.{log,txnindex,snapshot}', '--print-data-log');
  expect(transactional.match(/endTxnMarker: \w+/g)).toEqual(['endTxnMarker: ABORT', 'endTxnMarker: COMMIT']);
  expect(transactional).toMatch(/producerId: \d+ firstOffset: 0 lastOffset: 1 lastStableOffset: 2/);
  expect(transactional).toMatch(/^producerId: \d+ producerEpoch: 1 coordinatorEpoch/m);

  const offsets = await dump('__consumer_offsets-0/*.log', '--offsets-decoder');
  expect(offsets).toMatch(/"group":"orders","topic":"orders","partition":0.*"offset":[34]/);
  expect(offsets).toMatch(/"protocolType":"consumer","generation":1,"protocol":"range"/);
  const transactions = await dump('__transaction_state-0/*.log', '--transaction-log-decoder');
  expect(transactions).toMatch(/"transactionalId":"orders".*"transactionStatus":"CompleteCommit"/);
});
