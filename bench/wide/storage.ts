import { execFileSync } from 'node:child_process';
import { cpuMs, wakeMemory } from '../usage.ts';
import { cluster, fill, scratch, timeMs, until, type Case } from './support.ts';

const REPLICAS = 3;

async function search(served, text: string) {
  for (let ranges; ranges?.length !== 0;)
    ({ remaining: ranges } = await served.call('searchRecords', { topic: 't', filter: { text }, ranges }));
}

export const STORAGE: Case[] = [
  {
    title: 'MB on disk',
    sizes: [990, 9990],
    async run(megabytes) {
      await using served = await cluster();
      await fill(served.bootstrap, 't', megabytes / REPLICAS - ((megabytes / REPLICAS) % 10));
      await served.kill();
      const afterKill = await timeMs(() => served.start());
      await served.stop();
      execFileSync('sync');
      return {
        'reopen after kill -9': afterKill,
        'reopen after a clean stop': await timeMs(() => served.start()),
      };
    },
  },
  {
    title: 'MB searched',
    sizes: [100, 1000],
    async run(megabytes) {
      await using served = await cluster();
      await fill(served.bootstrap, 't', megabytes);
      await served.run({ type: 'topic.create', topic: 'load' });
      const load = () => timeMs(() => fill(served.bootstrap, 'load', 200));
      const [alone, loadAlone] = [await timeMs(() => search(served, 'no such text')), await load()];
      const [during, loadDuring] = await Promise.all([timeMs(() => search(served, 'nor this')), load()]);
      return {
        alone,
        'under load': during,
        'write 200 MB alone': loadAlone,
        'write 200 MB meanwhile': loadDuring,
      };
    },
  },
  {
    title: 'MB compacted',
    sizes: [50, 500],
    async run(megabytes) {
      await using served = await cluster({ settings: { 'log.cleaner.backoff.ms': 100 } });
      const settings = { 'segment.bytes': String(4 << 20), 'min.cleanable.dirty.ratio': '0.01' };
      await served.run({ type: 'topic.create', topic: 't', partitions: 1, settings });
      await served.run({ type: 'topic.create', topic: 'load' });
      // The order's id becomes the key.
      await fill(served.bootstrap, 't', megabytes, '-K,');
      const isClean = async () => {
        const { logs } = (await served.call('getState')).cluster.topics.find(({ name }) => name === 't')
          .partitions[0];
        return logs.every(({ sizeBytes }) => sizeBytes < 20e6);
      };
      await served.run({ type: 'topic.configure', topic: 't', settings: { 'cleanup.policy': 'compact' } });
      const [compact, write] = await Promise.all([
        timeMs(() => until(isClean, 100)),
        timeMs(() => fill(served.bootstrap, 'load', 200)),
      ]);
      return { 'all three replicas': compact, 'write 200 MB meanwhile': write };
    },
  },
  {
    title: 'MB through a codec',
    sizes: [30, 300],
    async run(megabytes) {
      await using served = await cluster();
      await served.run({ type: 'topic.create', topic: 't' });
      const figures = {};
      for (const codec of ['none', 'gzip', 'snappy', 'lz4', 'zstd']) {
        wakeMemory(scratch, 3.5e6 * megabytes);
        const beforeMs = cpuMs(served.pid);
        await fill(served.bootstrap, 't', megabytes, '-z', codec);
        figures[`${codec}, broker CPU`] = cpuMs(served.pid) - beforeMs;
      }
      return figures;
    },
  },
];
