import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { codecOf, isControl, isTransactional } from '../../../src/main/protocol/records/batch.ts';
import { buildBatch } from '../../../src/main/protocol/records/builder.ts';
import { readMarker } from '../../../src/main/protocol/records/marker.ts';
import { readRecords } from '../../../src/main/protocol/records/reader.ts';
import { serve } from '../../support/serve.ts';
import { runProgram, type Client } from './driver.ts';
import { eventually, Probe } from './probe.ts';

const TOPIC = 'orders';
const PARTITIONS = 6;

/** Three brokers that notice a death, and hand over partitions, within a few seconds. They end with the test. */
export async function quickCluster(settings = {}) {
  const cluster = await serve({
    settings: {
      'broker.heartbeat.interval.ms': 250,
      'broker.session.timeout.ms': 1500,
      'group.consumer.heartbeat.interval.ms': 500,
      'group.consumer.min.heartbeat.interval.ms': 500,
      ...settings,
    },
  });
  onTestFinished(() => cluster.dispose());
  return { cluster, probe: new Probe(cluster.bootstrap) };
}

/** The values compress well, since some clients send a batch as it is unless it shrinks. */
const linesOf = (prefix, count) =>
  Array.from({ length: count }, (_, n) => `${prefix}-${n}:${'订单 '.repeat(40)}${n}`);
const linesIn = (batches) =>
  batches.flatMap((batch) =>
    isControl(batch) ? [] : readRecords(batch).map(({ key, value }) => `${key}:${value}`),
  );
const distinct = (items) => [...new Set(items)].sort();

/** The ledger's verdicts that have any records. */
async function verdictsOf(cluster): Promise<Record<string, number>> {
  const { verdicts } = JSON.parse(await cluster.cli('ledger', '--json'));
  return Object.fromEntries(Object.entries<number>(verdicts).filter(([, count]) => count > 0));
}

function batchOf(lines, codec) {
  const records = lines.map((line) => {
    const [key, value] = line.split(':').map((text) => Buffer.from(text));
    return { key, value, timestampMs: Date.now() };
  });
  return buildBatch(records, { codec });
}

/** Waits until the consumers have printed these lines, and no others. */
function expectRead(consumers, lines) {
  const expected = new Set(lines);
  return eventually(() => {
    const read = new Set(consumers.flatMap((consumer) => consumer.lines));
    const sample = (set) => [...set].slice(0, 3).map((line) => line.split(':')[0]);
    const missing = sample(expected.difference(read));
    const unexpected = sample(read.difference(expected));
    expect({ missing, unexpected }).toEqual({ missing: [], unexpected: [] });
  });
}

/** Feeds a producer before, during and after a fault, and returns the lines once all are acknowledged. */
async function produceThrough(producer, probe, fault) {
  const sent = [];
  const feeding = setInterval(() => {
    const lines = linesOf(`stream-${sent.length}`, 10);
    sent.push(...lines);
    producer.write(lines);
  }, 25);
  try {
    await eventually(async () =>
      expect((await probe.log(TOPIC)).map((batches) => batches.length)).not.toContain(0),
    );
    await fault();
    const sentBefore = sent.length;
    await eventually(() => expect(sent.length).toBeGreaterThan(sentBefore + 100));
  } finally {
    clearInterval(feeding);
  }
  await producer.finish();
  await eventually(async () =>
    expect(distinct(linesIn((await probe.log(TOPIC)).flat()))).toEqual(distinct(sent)),
  );
  return sent;
}

/** What every real client must be able to do, each test on a cluster of its own. */
export function describeClient(client: Client) {
  let commandFor;

  async function setUp() {
    const { cluster, probe } = await quickCluster();
    await probe.createTopic(TOPIC, PARTITIONS);
    const start = (action, option) => runProgram(commandFor(action, cluster.bootstrap, TOPIC, option));
    const consume = () => start('consume', client.groupProtocol ?? 'classic');
    const send = async (action, codec, lines) => {
      const producer = start(action, codec);
      producer.write(lines);
      await producer.finish();
      return lines;
    };
    return { cluster, probe, start, consume, send };
  }

  describe(client.name, { timeout: 180_000 }, () => {
    beforeAll(async () => void (commandFor = await client.install()), 600_000);

    test(`writes and reads each of its codecs: ${client.codecs.join(', ')}`, async () => {
      const { cluster, probe, consume, send } = await setUp();
      const theirs = await Promise.all(
        client.codecs.map((codec) => send('produce', codec, linesOf(codec, 600))),
      );
      const batches = (await probe.log(TOPIC)).flat();
      expect(linesIn(batches).sort()).toEqual(theirs.flat().sort());
      expect(distinct(batches.map((batch) => codecOf(batch)))).toEqual(distinct(client.codecs));

      // Ours are what it meets when a topic recompresses, or after a cleaning.
      const ours = client.codecs.map((codec) => linesOf(`our-${codec}`, 1500));
      for (const [index, codec] of client.codecs.entries())
        await probe.append(TOPIC, index, batchOf(ours[index], codec));
      await expectRead([consume()], [...theirs, ...ours].flat());
      expect(await verdictsOf(cluster)).toEqual({});
    });

    test('has exactly those records named that a dropped response made it store twice', async () => {
      const { cluster, probe, send } = await setUp();
      await send('produce', 'none', linesOf('same', 20));
      await send('produce', 'none', linesOf('same', 20));
      await cluster.cli('request', 'drop', 'Produce', '--response');
      await send('produce', 'none', linesOf('retried', 60));
      const duplicated = linesIn((await probe.log(TOPIC)).flat()).length - 100;
      expect(await verdictsOf(cluster)).toEqual(duplicated > 0 ? { duplicated } : {});
    });

    test('shares a group through a rebalance, and loses no acknowledged record when a leader is killed', async () => {
      const { cluster, probe, start, consume } = await setUp();
      const members = [];
      while (members.length < 2) {
        members.push(consume());
        await eventually(async () =>
          expect(await probe.group(TOPIC)).toEqual({ state: 'Stable', members: members.length }),
        );
      }
      const sent = await produceThrough(start('produce', 'none'), probe, async () => {
        await eventually(() => expect(members.map(({ lines }) => lines.length)).not.toContain(0));
        const victim = await probe.coordinator(TOPIC);
        expect((await probe.partitions(TOPIC)).map(({ leaderId }) => leaderId)).toContain(victim);
        await cluster.cli('broker', 'kill', victim);
      });
      await expectRead(members, sent);
      await eventually(async () => expect(await probe.unread(TOPIC)).toBe(0));
      const { duplicated = 0, redelivered = 0, ...others } = await verdictsOf(cluster);
      expect(others).toEqual({});
      expect(duplicated).toBeLessThanOrEqual(linesIn((await probe.log(TOPIC)).flat()).length - sent.length);
      if (!client.abandonsGroup) expect(redelivered).toBe(0);
    });

    test('loses no acknowledged record when the whole process is killed', async () => {
      const { cluster, probe, start, consume } = await setUp();
      const sent = await produceThrough(start('produce', 'none'), probe, async () => {
        await cluster.kill();
        await cluster.start();
      });
      await expectRead([consume()], sent);
    });

    test('runs transactions, and reads only what they committed', async () => {
      const { cluster, probe, consume, send } = await setUp();
      const aborted = client.onlyCommits ? [] : await send('abort', 'none', linesOf('aborted', 60));
      const committed = await send('commit', 'none', linesOf('committed', 60));
      await expectRead([consume()], committed);
      expect(await verdictsOf(cluster)).toEqual({});

      const batches = (await probe.log(TOPIC)).flat();
      expect(linesIn(batches).sort()).toEqual([...aborted, ...committed].sort());
      expect(batches.every((batch) => isTransactional(batch))).toBe(true);
      const outcomes = batches
        .filter((batch) => isControl(batch))
        .map((batch) => readMarker(batch).committed);
      expect(distinct(outcomes)).toEqual(client.onlyCommits ? [true] : [false, true]);
    });
  });
}
