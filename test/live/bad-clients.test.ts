import { once } from 'node:events';
import net from 'node:net';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Fetch } from '../../src/main/protocol/messages/fetch.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { encodeRequest } from '../../src/main/protocol/wire/envelope.ts';
import { damaged, SEED } from '../protocol/arbitraries.ts';
import { eventually } from './support/probe.ts';
import { quickCluster } from './support/scenario.ts';

const frame = (api, version, draft) =>
  Buffer.concat(
    encodeRequest({ api, version, correlationId: 1, clientId: null, body: api.completeRequest(draft) }),
  );
const batchOf = (value, codec?) =>
  buildBatch([{ key: null, value: Buffer.from(value), timestampMs: Date.now() }], { codec });
const produce = (name, acks, value) =>
  frame(Produce, 9, {
    acks,
    timeoutMs: 5000,
    topicData: [{ name, partitionData: [{ index: 0, records: [batchOf(value)] }] }],
  });

async function setUp() {
  const { cluster, probe } = await quickCluster({ 'broker.session.timeout.ms': 60_000 });
  await probe.createTopic('orders', 1);
  const [{ leaderId }] = await probe.partitions('orders');
  const [host, port] = probe.addresses[leaderId].split(':');
  const connect = () => {
    const socket = net.connect(Number(port), host).on('error', () => {});
    onTestFinished(() => void socket.destroy());
    return socket;
  };
  const values = async () =>
    (await probe.log('orders'))[0].map((batch) => String(readRecords(batch)[0].value));
  return { cluster, probe, connect, values };
}

const closing = (socket) => new Promise((resolve) => socket.resume().on('close', resolve));

test('a frame that claims too much closes its connection at once, and the broker serves on', async () => {
  const { probe, connect, values } = await setUp();
  const socket = connect();
  socket.write(Buffer.from('7fffffff', 'hex'));
  await closing(socket);
  await probe.append('orders', 0, batchOf('after'));
  expect(await values()).toEqual(['after']);
});

test('damaged requests leave the broker serving, and store nothing but what was sent', async () => {
  const { cluster, probe, connect, values } = await setUp();
  for (const bytes of fc.sample(damaged(produce('orders', 1, 'sent')), { seed: SEED, numRuns: 300 })) {
    await closing(connect().end(bytes));
  }
  await probe.append('orders', 0, batchOf('after'));
  expect((await values()).filter((value) => value !== 'sent')).toEqual(['after']);
  expect(cluster.stderr).toBe('');
});

test('a batch that inflates past the limit is refused', async () => {
  const { probe, values } = await setUp();
  await expect(probe.append('orders', 0, batchOf(Buffer.alloc(2 ** 27), 'zstd'))).rejects.toThrow(
    'MESSAGE_TOO_LARGE',
  );
  expect(await values()).toEqual([]);
});

test('writes with acks=0 are stored although the client hangs up straight after them', async () => {
  const { connect, values } = await setUp();
  const sent = Array.from({ length: 500 }, (_, index) => String(index));
  const socket = connect().end(Buffer.concat(sent.map((value) => produce('orders', 0, value))), () =>
    socket.destroy(),
  );
  await eventually(async () => expect(await values()).toEqual(sent));
});

test('a client that never reads is no longer served, while others are', async () => {
  const { probe, connect, values } = await setUp();
  const large = 'x'.repeat(1_000_000);
  await probe.append('orders', 0, batchOf(large));
  const partitions = [{ partition: 0, fetchOffset: 0, partitionMaxBytes: 1 }];
  const fetch = frame(Fetch, 12, { maxWaitMs: 0, minBytes: 1, topics: [{ topic: 'orders', partitions }] });

  // The write at the end shows whether the broker has worked through the 200 MB of answers before it.
  const deaf = connect();
  deaf.write(Buffer.concat([...Array(200).fill(fetch), produce('orders', 1, 'deaf')]));
  await once(deaf, 'readable');
  for (let round = 0; round < 20; round++) await probe.append('orders', 0, batchOf('other'));
  expect((await values()).slice(1)).toEqual(Array(20).fill('other'));

  deaf.on('data', () => {});
  await eventually(async () => expect((await values()).at(-1)).toBe('deaf'));
});
