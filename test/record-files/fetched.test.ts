import { expect, test } from 'vitest';
import { Export } from '../../src/main/record-files/export.ts';
import { describeDestination } from '../../src/main/record-files/destination.ts';
import { fetchedTopic } from '../../src/main/record-files/fetched-topic.ts';
import { toPromise } from '../../src/main/runtime/task.ts';
import { exportOptionsSchema } from '../../src/shared/api/record-files.ts';
import { texts } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';
import { liveBench } from '../kafka/clients/live-bench.ts';
import { serve } from '../support/serve.ts';
import { LiveProcess } from '../../src/main/workbench/live-process.ts';
import { tcpDial } from '../../src/main/protocol/wire/tcp-dial.ts';

test('an export over the wire counts the offsets that were deleted after it began', async () => {
  await using cluster = await serve({ brokers: 1 });
  using bench = liveBench(cluster.bootstrap, 't');
  using host = new LiveProcess('export');
  await toPromise(bench.topic());
  await toPromise(bench.write(texts(0, 10)));
  const environment = { process: host.process, random: host.random, dial: tcpDial(host.process) };
  const settings = { 'bootstrap.servers': cluster.bootstrap };
  const source = await host.run(fetchedTopic({ environment, settings }, 't'));
  await toPromise(bench.admin.deleteRecords([{ topic: 't', partition: 0, offset: 4 }]));
  const work = new Export(source, exportOptionsSchema.parse({ topic: 't' }));
  await Array.fromAsync(work.chunks({ signal: new AbortController().signal, report() {} }));
  expect(work.result).toEqual({ records: 6, unstableOffsets: 0, deletedOffsets: 4 });
});

test.each([
  ['log.retention.hours', 3_600_000],
  ['log.retention.minutes', 60_000],
  ['log.retention.ms', 1],
])("an import knows the retention that a new topic would get from the brokers' %s", (name, unitMs) => {
  const { sim, bench } = simulate({ settings: { [name]: 5 } });
  expect(sim.run(describeDestination(bench.admin, 'new', 1e12)).keptFromMs).toBe(1e12 - 5 * unitMs);
});
