import { toPromise } from '../../../../src/main/runtime/task.ts';
import { liveBench } from '../../clients/live-bench.ts';
import { findGroup } from '../../steps/group.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

const TEN = Array.from({ length: 10 }, (_, index) => String(index));
const MANUAL = { 'enable.auto.commit': false };
const offsetsOf = (records) => records.map(({ offset }) => offset);

/** A case whose script is a task for the built-in clients, on a topic of ten records in one batch. */
function agreeWithClients(title: string, script): void {
  agree(title, async (stage) => {
    const [topic] = await Promise.all([createTopic(stage), findGroup(stage, 'orders')]);
    await topic.produce(TEN);
    using bench = liveBench(stage.address(0), topic.name);
    await toPromise(script(stage, bench));
  });
}

/** A killed one stays in its group for a session, so the next waits that long. */
function subscriber(bench, settings = {}) {
  const consumer = bench.consumer({ 'session.timeout.ms': 3000, 'heartbeat.interval.ms': 300, ...settings });
  consumer.subscribe([bench.name]);
  return consumer;
}

/** The offsets that the group's next consumer gets, up to and with a record written for the purpose. */
function* afterRestart(bench) {
  const [{ offset: last }] = yield* bench.write(['last']);
  const consumer = subscriber(bench, MANUAL);
  const offsets = [];
  while (offsets.at(-1) !== last) offsets.push(...offsetsOf(yield* bench.take(consumer, 1)));
  return offsets;
}

agreeWithClients('a record that lingers in a killed producer is never sent', function* (stage, bench) {
  const producer = bench.producer({ 'linger.ms': 60_000 });
  const outcomes = [];
  producer.send({ topic: bench.name, value: 'flushed' }, () => outcomes.push('flushed'));
  yield* producer.flush();
  producer.send({ topic: bench.name, value: 'lingering' }, () => outcomes.push('lingering'));
  bench.crash(producer);
  stage.see('next offset', (yield* bench.write(['next']))[0].offset, 11);
  stage.see('callbacks', outcomes, ['flushed']);
});

agreeWithClients('more partitions send a key elsewhere', function* (stage, bench) {
  const partitionAmong = function* (count: number) {
    yield* bench.admin.createPartitions(bench.name, count);
    yield* bench.awaitPartitions(bench.name, count);
    return (yield* bench.producer().sendAndWait({ topic: bench.name, key: 'foobar', value: 'v' })).partition;
  };
  stage.see('among three', yield* partitionAmong(3), 0);
  stage.see('among four', yield* partitionAmong(4), 2);
});

agreeWithClients(
  'a killed loop with auto commit repeats its last poll, and loses nothing',
  function* (stage, bench) {
    const consumer = subscriber(bench, { 'max.poll.records': 5, 'auto.commit.interval.ms': 100 });
    yield* bench.take(consumer, 5);
    yield* bench.sleep(200);
    stage.see('second poll', offsetsOf(yield* bench.take(consumer, 5)), [5, 6, 7, 8, 9]);
    yield* bench.eventually(function* () {
      if ((yield* bench.committed())[0] !== 5) throw new Error('The first poll is not committed yet.');
    });
    bench.crash(consumer);
    stage.see('after the restart', yield* afterRestart(bench), [5, 6, 7, 8, 9, 10]);
  },
);

agreeWithClients('auto commit skips what a killed worker still had queued', function* (stage, bench) {
  const consumer = subscriber(bench, { 'auto.commit.interval.ms': 100 });
  yield* bench.take(consumer, 10);
  while ((yield* bench.committed())[0] !== 10) yield* consumer.poll(100);
  bench.crash(consumer);
  stage.see('after the restart', yield* afterRestart(bench), [10]);
});

agreeWithClients('closing in mid-batch commits the whole poll', function* (stage, bench) {
  const consumer = subscriber(bench);
  yield* bench.take(consumer, 10);
  yield* consumer.close();
  stage.see('after the restart', yield* afterRestart(bench), [10]);
});

for (const commitsFirst of [true, false]) {
  const title = commitsFirst
    ? 'a kill skips the work that was committed before it was done'
    : 'a kill repeats the work that was done before it was committed';
  agreeWithClients(title, function* (stage, bench) {
    const consumer = subscriber(bench, MANUAL);
    yield* bench.take(consumer, 10);
    if (commitsFirst) yield* consumer.commitSync();
    bench.crash(consumer);
    stage.see('resumes at', (yield* afterRestart(bench))[0], commitsFirst ? 10 : 0);
  });
}

agreeWithClients(
  'a commit below the log start is reset, and latest then skips all that is left',
  function* (stage, bench) {
    const partition = { topic: bench.name, partition: 0 };
    yield* bench.admin.alterGroupOffsets(bench.name, [{ ...partition, offset: 2 }]);
    yield* bench.admin.deleteRecords([{ ...partition, offset: 5 }]);
    const consumer = subscriber(bench, { ...MANUAL, 'auto.offset.reset': 'latest' });
    const received = [];
    while ((bench.positionOf(consumer, partition) ?? 2) === 2) {
      received.push(...(yield* consumer.poll(100)));
    }
    stage.see('with latest', [received.length, bench.positionOf(consumer, partition)], [0, 10]);
    yield* consumer.close();
    stage.see('with earliest', yield* afterRestart(bench), [5, 6, 7, 8, 9, 10]);
  },
);

agreeWithClients(
  "a killed producer's transaction is seen only by read_uncommitted",
  function* (stage, bench) {
    const producer = bench.producer({ 'transactional.id': bench.name, 'transaction.timeout.ms': 3000 });
    yield* producer.initTransactions();
    producer.beginTransaction();
    yield* producer.sendAndWait({ topic: bench.name, value: 'open' });
    yield* bench.write(['plain']);
    bench.crash(producer);
    for (const [level, offsets] of Object.entries({ read_uncommitted: [10, 11], read_committed: [11] })) {
      const consumer = bench.consumer({ 'group.id': '', 'isolation.level': level });
      consumer.assign([{ topic: bench.name, partition: 0 }]);
      stage.see(level, offsetsOf(yield* bench.take(consumer, 10 + offsets.length)).slice(10), offsets);
    }
  },
);
