import { expect, test } from 'vitest';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { runProgram } from '../live/support/driver.ts';
import { eventually, Probe } from '../live/support/probe.ts';
import { FROM_SOURCE, serve } from '../support/serve.ts';

const PARTITIONS = 2000;
/** Enough keys that every partition gets some. */
const RECORDS = 40_000;

test(
  '2,000 partitions of 3 replicas are written, reopened and read with 1,024 open files',
  { timeout: 600_000 },
  async () => {
    // Both limits, since Node raises the soft one to the hard one by itself.
    await using cluster = await serve({
      command: ['sh', '-c', 'ulimit -n 1024 && exec "$@"', 'sh', ...FROM_SOURCE],
    });
    const probe = new Probe(cluster.bootstrap);
    const topics = [{ name: 'wide', numPartitions: PARTITIONS, replicationFactor: 3 }];
    expect((await probe.callAny(CreateTopics, { topics })).topics[0].errorCode).toBe(0);
    const kcat = (...args) => runProgram(['kcat', '-b', cluster.bootstrap, '-t', 'wide', ...args]);

    let written = 0;
    for (const end of ['kill', 'stop']) {
      const producer = kcat('-P', '-K:', '-X', 'enable.idempotence=true', '-X', 'partitioner=murmur2');
      producer.write(Array.from({ length: RECORDS }, () => `${written++}:value`));
      await producer.finish();
      await cluster[end]();
      expect(cluster.stderr).not.toMatch(/error/i);
      await cluster.start();

      const consumer = kcat('-Ceq', '-f%p %k\n');
      await consumer.finish();
      const distinct = (field) => new Set(consumer.lines.map((line) => line.split(' ')[field])).size;
      expect([distinct(0), distinct(1), consumer.lines.length]).toEqual([PARTITIONS, written, written]);
      await eventually(async () =>
        expect((await probe.partitions('wide')).filter(({ isrNodes }) => isrNodes.length < 3)).toEqual([]),
      );
    }
  },
);
