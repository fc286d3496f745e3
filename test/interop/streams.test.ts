import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KAFKA_VERSION } from '../kafka/support/jars.ts';
import { runProgram } from '../live/support/driver.ts';
import { eventually } from '../live/support/probe.ts';
import { quickCluster } from '../live/support/scenario.ts';
import { javaProgram } from './install.ts';

const WORDS = ['leader', 'follower', 'offset', 'epoch', 'rack', 'batch', 'segment'];
const PARTITIONS = 3;

test(
  'a Streams word count with exactly-once is exact while each broker is killed',
  { timeout: 600_000 },
  async () => {
    const wordCount = await javaProgram('WordCount', [`org.apache.kafka:kafka-streams:${KAFKA_VERSION}`]);
    const java = await javaProgram('Driver', [`org.apache.kafka:kafka-clients:${KAFKA_VERSION}`]);
    const { cluster, probe } = await quickCluster();
    await probe.createTopic('lines', PARTITIONS);
    await probe.createTopic('counts', PARTITIONS);
    runProgram([...wordCount, cluster.bootstrap, join(cluster.dataDir, 'streams')]);
    const reader = runProgram([...java, 'consume', cluster.bootstrap, 'counts', 'classic']);
    const writer = runProgram([...java, 'produce', cluster.bootstrap, 'lines', 'none']);

    const expected = Object.fromEntries(WORDS.map((word) => [word, 0]));
    let written = 0;
    const feeding = setInterval(() => {
      const words = WORDS.slice(written++ % WORDS.length);
      for (const word of words) expected[word]++;
      writer.write([`${written}:${words.join(' ')}`]);
    }, 5);
    const countsMove = () => {
      const seen = reader.lines.length;
      return eventually(() => expect(reader.lines.length).toBeGreaterThan(seen + 5 * WORDS.length));
    };
    try {
      await countsMove();
      for (const brokerId of [0, 1, 2]) {
        await cluster.cli('broker', 'kill', brokerId);
        await eventually(async () =>
          expect((await probe.partitions('counts'))[0].isrNodes).not.toContain(brokerId),
        );
        await countsMove();
        await cluster.cli('broker', 'start', brokerId);
        await eventually(async () => {
          const partitions = (await cluster.status()).topics.flatMap((topic) => topic.partitions);
          expect(partitions.filter(({ isr }) => isr.length < 3)).toEqual([]);
        });
      }
    } finally {
      clearInterval(feeding);
    }
    await writer.finish();

    // A count that ends too high may pass through the right value, so first wait until all input is processed.
    const counts = () =>
      Object.fromEntries(
        reader.lines.map((line) => line.split(':')).map(([word, count]) => [word, Number(count)]),
      );
    for (const groupId of ['word-count', 'counts'])
      await eventually(async () => expect(await probe.unread(groupId)).toBe(0));
    await eventually(() => expect(counts()).toEqual(expected));
  },
);
