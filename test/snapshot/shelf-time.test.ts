import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cutoffMs } from '../../src/main/cluster/shelf-time.ts';
import { exportSnapshot } from '../../src/main/snapshot/export.ts';
import { scratch } from '../hosts/support.ts';
import { SimWorld } from '../world/sim-world.ts';
import { Bench, soon } from './support.ts';

test('time in a snapshot does not count towards an age', () => {
  const shelvings = [
    { fromMs: 100, toMs: 1100 },
    { fromMs: 1200, toMs: 5200 },
  ];
  expect([10, 100, 150, 250].map((ageMs) => cutoffMs(5250, ageMs, shelvings))).toEqual([5240, 1150, 1100, 0]);
});

test('a simulated world of long ago keeps its records, offsets and open transaction in a live cluster', async () => {
  const sim = new SimWorld({
    settings: {
      'log.initial.task.delay.ms': 0,
      'log.retention.check.interval.ms': 50,
      'offsets.retention.check.interval.ms': 50,
      'transaction.abort.timed.out.transaction.cleanup.interval.ms': 50,
      'transaction.state.log.num.partitions': 1,
    },
  });
  sim.createTopic();
  sim.saveProducer();
  sim.send('old');
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().processed === 1);
  sim.run({ type: 'consumer.stop', name: 'c' });
  sim.saveProducer({ 'transactional.id': 'x' });
  sim.run({ type: 'producer.begin', name: 'p' });
  sim.send('open');
  const path = join(scratch(), 'lab.zip');
  const job = { signal: new AbortController().signal, report() {} };
  await exportSnapshot(sim.world, { name: 'lab', path, scratch: join(scratch(), 'copies'), job });

  const bench = new Bench();
  await bench.import(path);
  // Once retention has taken a record that is younger than the rest, every periodic check has had its turn.
  await bench.run(
    { type: 'topic.create', topic: 'brief', settings: { 'retention.ms': '300' } },
    { type: 'producer.save', producer: { name: 'q', topic: 'brief' } },
    { type: 'producer.send', name: 'q', record: { value: 'new' } },
  );
  await soon(() => bench.call('browseRecords', { topic: 'brief', partition: 0 })).toMatchObject({
    records: [],
  });

  expect(await bench.values()).toEqual(['old', 'open']);
  // An abort would have added its marker.
  expect((await bench.partition()).highWatermark).toBe(2);
  expect((await bench.state()).groups[0].offsets).toMatchObject([{ offset: 1 }]);
});
