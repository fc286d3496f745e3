import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import net from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { eventually } from './support/probe.ts';
import { quickCluster } from './support/scenario.ts';

/** One partition, and a client on a socket that writes to its leader once and does not retry. */
async function setUp() {
  const { cluster, probe } = await quickCluster({ 'broker.session.timeout.ms': 60_000 });
  await probe.createTopic('orders', 1);
  const [{ leaderId }] = await probe.partitions('orders');
  const write = (value) =>
    probe.append(
      'orders',
      0,
      buildBatch([{ key: null, value: Buffer.from(value), timestampMs: Date.now() }]),
    );
  const values = async () =>
    (await probe.log('orders'))[0].map((batch) => String(readRecords(batch)[0].value));
  return { cluster, probe, leaderId, write, values };
}

test('traps and a full disk reach a client on a socket', async () => {
  const { cluster, leaderId, write, values } = await setUp();
  await cluster.cli('request', 'fail', 'Produce', 'NOT_ENOUGH_REPLICAS');
  await expect(write('refused')).rejects.toThrow('NOT_ENOUGH_REPLICAS');
  await cluster.cli('request', 'drop', 'Produce');
  await expect(write('never arrived')).rejects.toThrow('disconnected');
  await cluster.cli('request', 'drop', 'Produce', '--response');
  await expect(write('never answered')).rejects.toThrow('disconnected');
  await cluster.cli('broker', 'fill-disk', leaderId);
  await expect(write('no room')).rejects.toThrow('KAFKA_STORAGE_ERROR');
  expect(await values()).toEqual(['never answered']);
});

test('a cut link, a stalled follower and a frozen broker keep a client on a socket waiting', async () => {
  const { cluster, leaderId, write, values } = await setUp();
  const faults = {
    cut: [
      ['net', 'cut', 'outside', leaderId],
      ['net', 'heal'],
    ],
    stalled: [
      ['net', 'stall', (leaderId + 1) % 3],
      ['net', 'heal'],
    ],
    frozen: [
      ['broker', 'freeze', leaderId],
      ['broker', 'start', leaderId],
    ],
  };
  for (const [value, [fault, cure]] of Object.entries(faults)) {
    await cluster.cli(...fault);
    let isAnswered = false;
    const written = write(value).then(() => (isAnswered = true));
    // A whole command takes far longer than a write that nothing holds up.
    await cluster.status();
    expect(isAnswered, value).toBe(false);
    await cluster.cli(...cure);
    await written;
  }
  expect(await values()).toEqual(Object.keys(faults));
});

test('a slow link holds up a client on a socket', async () => {
  const { cluster, leaderId, write } = await setUp();
  await cluster.cli('net', 'delay', leaderId, 'outside', 400, '--one-way');
  const startMs = performance.now();
  await write('late');
  expect(performance.now() - startMs).toBeGreaterThan(390);
});

test('a killed broker drops its sockets and refuses new ones', async () => {
  const { cluster, probe } = await quickCluster();
  const [host, port] = probe.addresses[1].split(':');
  const socket = net.connect(Number(port), host).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  const closed = new Promise((resolve) => socket.resume().on('close', resolve));
  await once(socket, 'connect');
  await cluster.cli('broker', 'kill', 1);
  await closed;
  await expect(once(net.connect(Number(port), host), 'connect')).rejects.toThrow('ECONNREFUSED');
});

test('a broker whose folder cannot be read fails to start, and the others serve on', async () => {
  const { cluster, probe } = await quickCluster();
  await cluster.cli('broker', 'kill', 1);
  const folder = join(cluster.dataDir, 'cluster/broker-1');
  rmSync(folder, { recursive: true });
  symlinkSync(folder, folder);
  const { code, stderr } = await cluster.tryCli('broker', 'start', 1);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Broker 1 cannot read its folder')]);
  expect((await cluster.status()).brokers.map(({ state }) => state)).toEqual([
    'running',
    'killed',
    'running',
  ]);
  await eventually(() => probe.createTopic('orders', 1));
});
