import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { brokerlab, BUILT, ROOT } from '../../test/support/serve.ts';
import { readBack } from '../side-by-side/clients.ts';
import { wakeMemory } from '../usage.ts';
import { apiOf, cluster, fill, medianMs, scratch, tenMegabytes, timeMs, type Case } from './support.ts';

/** The thread that the desktop app runs its cluster in, here under Node and with no window. */
async function desktopWorker() {
  const dataDir = mkdtempSync(join(scratch, 'desktop-'));
  const worker = new Worker(join(ROOT, 'out/main/desktop/worker.js'), { workerData: dataDir });
  await once(worker, 'message');
  const { call, run } = apiOf(dataDir);
  await call('createCluster', { racks: ['a', 'b', 'c'], port: 0 });
  return {
    bootstrap: (await call('getState')).cluster.bootstrapServers,
    run,
    async [Symbol.asyncDispose]() {
      await worker.terminate();
      rmSync(dataDir, { recursive: true });
    },
  };
}

const HOSTS = { serve: cluster, "the desktop's worker": desktopWorker };

export const HOSTED: Case[] = [
  {
    title: 'MB copied between clusters',
    sizes: [100, 1000],
    async run(megabytes) {
      await using source = await cluster();
      await using target = await cluster();
      await fill(source.bootstrap, 't', megabytes);
      wakeMemory(scratch, 3.5e6 * megabytes);
      const args = ['copy', '--from', source.bootstrap, '--to', target.bootstrap, '--topics', 't'];
      const copy = await timeMs(() => brokerlab(args, { command: BUILT }));
      await readBack(target.bootstrap, 't', megabytes * 1000, 1000, scratch);
      return { copy };
    },
  },
  {
    title: 'MB in each host',
    sizes: [100, 1000],
    async run(megabytes) {
      const figures = {};
      tenMegabytes();
      for (const [name, open] of Object.entries(HOSTS)) {
        await using host = await open();
        await host.run({ type: 'topic.create', topic: 't', partitions: 6 });
        wakeMemory(scratch, 3.5e6 * megabytes);
        figures[`${name}, write`] = await timeMs(() => fill(host.bootstrap, 't', megabytes));
        figures[`${name}, read`] = await medianMs(() =>
          readBack(host.bootstrap, 't', megabytes * 1000, 1000, scratch),
        );
      }
      return figures;
    },
  },
];
