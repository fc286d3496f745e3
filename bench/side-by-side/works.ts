import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, peakMb, residentMb, wakeMemory } from '../usage.ts';
import { kcat, readBack, type JavaClients } from './clients.ts';
import type { Launched } from './contenders.ts';
import { payloadFile } from './payloads.ts';
import type { Note } from './results.ts';
import { createTopic, withTopic, writeToEach } from './topics.ts';

const SETTLE_MS = 5000;
/** One reading takes about a tenth of a second, and librdkafka now and then idles for five times that. */
const READINGS = 5;
const SIZES = { '100 B': 100, '1 KB': 1000, '100 KB': 100_000 };
const CODECS = { plain: 'none', lz4: 'lz4' };

export interface Run {
  readonly cluster: Launched;
  readonly java: JavaClients;
  readonly scratch: string;
  /** Of values in each load. Loads of 100 B are half as large. */
  readonly loadBytes: number;
  readonly note: Note;
}

export async function start({ cluster, note }: Run) {
  await createTopic(cluster, 'first');
  await writeToEach(cluster, 'first', 1);
  note('Launch to first acknowledged write', performance.now() - cluster.launchedMs, 'ms', 20);
  await sleep(SETTLE_MS);
  note('Idle memory', residentMb(...cluster.pids), 'MB', 10);
}

/** The brokers' share of the machine shows where the load generator is the limit. */
async function timed({ cluster }: Run, work: () => Promise<unknown>) {
  const [startMs, startCpuMs] = [performance.now(), cpuMs(...cluster.pids)];
  const endMs = await work();
  return {
    ms: (typeof endMs === 'number' ? endMs : performance.now()) - startMs,
    cpuMs: cpuMs(...cluster.pids) - startCpuMs,
  };
}

const PRODUCERS = {
  kcat: ({ cluster, scratch }: Run, topic: string, sizeBytes: number, count: number, codec: string) => {
    const args = ['-P', '-b', cluster.bootstrap, '-t', topic, '-z', codec, '-X', 'acks=all'];
    const path = payloadFile(scratch, sizeBytes, count);
    return () => kcat([...args, '-l', path]);
  },
  Java: ({ cluster, scratch, java }: Run, topic: string, sizeBytes: number, count: number, codec: string) => {
    const args = [
      '--bootstrap-server',
      cluster.bootstrap,
      '--topic',
      topic,
      '--num-records',
      count,
      '--throughput',
      -1,
    ];
    const path = payloadFile(scratch, sizeBytes, 8e6 / sizeBytes);
    return () =>
      java.run(
        'ProducerPerformance',
        ...args,
        '--payload-file',
        path,
        '--command-property',
        'acks=all',
        `compression.type=${codec}`,
      );
  },
};

export async function throughput(run: Run) {
  const { cluster, scratch, note } = run;
  for (const [client, producer] of Object.entries(PRODUCERS)) {
    for (const [size, sizeBytes] of Object.entries(SIZES)) {
      for (const [form, codec] of Object.entries(CODECS)) {
        const count = Math.ceil(run.loadBytes / Math.max(200, sizeBytes));
        const megabytes = (count * sizeBytes) / 1e6;
        await withTopic(cluster, async (topic) => {
          const produce = producer(run, topic, sizeBytes, count, codec);
          wakeMemory(scratch, 3.5 * run.loadBytes);
          const write = await timed(run, produce);
          note(`Produce, ${client}, ${size}, ${form}`, (megabytes / write.ms) * 1000, 'MB/s', 2, write);
          note(
            `Broker CPU for each GB produced, ${client}, ${size}, ${form}`,
            write.cpuMs / megabytes,
            's',
            2,
          );
          const read = () => timed(run, () => readBack(cluster.bootstrap, topic, count, sizeBytes, scratch));
          const reads = [await read()];
          if (client !== 'kcat' || codec !== 'none') return;
          while (reads.length < READINGS) reads.push(await read());
          const usual = reads.toSorted((a, b) => a.ms - b.ms)[READINGS >> 1];
          note(`Consume from the start, kcat, ${size}`, (megabytes / usual.ms) * 1000, 'MB/s', 1, usual);
        });
      }
    }
  }
}

export async function consuming(run: Run) {
  const { cluster, scratch, java, note } = run;
  const count = run.loadBytes / 1000;
  const rateOf = (ms: number) => run.loadBytes / ms / 1000;
  await withTopic(cluster, async (topic) => {
    const produce = PRODUCERS.kcat(run, topic, 1000, count, 'none');
    const reading = readBack(cluster.bootstrap, topic, count, 1000, scratch);
    await sleep(1500);
    wakeMemory(scratch, 3.5 * run.loadBytes);
    const tail = await timed(run, () => produce().then(() => reading));
    note('Consume while it is written, kcat, 1 KB', rateOf(tail.ms), 'MB/s', 1, tail);

    // The tool's own figure leaves out the joining of its group.
    const line = await java.run(
      'ConsumerPerformance',
      '--bootstrap-server',
      cluster.bootstrap,
      '--topic',
      topic,
      '--num-records',
      count,
      '--group',
      topic,
    );
    const [, , , , records, , , fetchMs] = line.split(', ').map(Number);
    if (records !== count) throw new Error(`The consumer read ${records} of ${count} records.`);
    note('Consume from the start, Java, 1 KB', rateOf(fetchMs), 'MB/s', 1);
  });
}

export async function latency({ cluster, java, scratch, note }: Run) {
  for (const [pace, count, perSecond] of [
    ['one at a time', 5000, 0],
    ['10,000 a second', 50_000, 10_000],
  ] as const) {
    await withTopic(cluster, async (topic) => {
      const [p50, p99] = (await java.run('Latency', cluster.bootstrap, topic, count, perSecond)).split(' ');
      await readBack(cluster.bootstrap, topic, count, 100, scratch);
      note(`End-to-end latency, ${pace}, p50`, Number(p50) / 1e6, 'ms', 2);
      note(`End-to-end latency, ${pace}, p99`, Number(p99) / 1e6, 'ms', 2);
    });
  }
}

export async function peak({ cluster, note }: Run) {
  note('Peak memory under load', peakMb(...cluster.pids), 'MB', 5);
}

export async function partitions({ cluster, note }: Run) {
  const startMs = performance.now();
  await createTopic(cluster, 'wide', 1000);
  await writeToEach(cluster, 'wide', 1000);
  note('Create 1,000 partitions until all take writes', performance.now() - startMs, 'ms', 5);
}
