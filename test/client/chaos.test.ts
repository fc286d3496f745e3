import { expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { sleep, start } from '../../src/main/runtime/task.ts';
import { PROTOCOLS } from './behaviours/groups.ts';
import { numbers, texts, valuesOf, type Bench } from './bench.ts';
import { simulate } from './simulated.ts';

const SEEDS = numbers(0, Number(process.env.CLIENT_SEEDS ?? 5));
const COUNT = 200;
const APIS =
  'Produce Fetch Metadata ApiVersions ListOffsets OffsetForLeaderEpoch FindCoordinator JoinGroup SyncGroup Heartbeat ConsumerGroupHeartbeat OffsetCommit OffsetFetch InitProducerId AddPartitionsToTxn AddOffsetsToTxn TxnOffsetCommit EndTxn'.split(
    ' ',
  );

/** A topic of three partitions that is written for 100 s, while something new breaks every few seconds. */
function chaos(seed: number) {
  const { sim, bench } = simulate({
    seed,
    settings: { 'offsets.topic.num.partitions': 3, 'transaction.state.log.num.partitions': 3 },
  });
  const random = sim.random.fork('faults');
  sim.run(bench.topic(3));
  const producer = bench.producer({
    'delivery.timeout.ms': 3_600_000,
    'max.block.ms': 3_600_000,
    'batch.size': 80,
  });
  start(
    (function* () {
      for (const value of texts(0, COUNT)) {
        producer.send({ topic: 't', partition: +value % 3, value });
        yield* bench.sleep(random.pick([0, 0, 10, 2_000]));
      }
    })(),
  );
  const run = (disturbApplication: () => void) => {
    for (let round = 0; round < 12; round++) {
      const nodeId = random.below(3);
      const api = random.pick(APIS);
      sim.command(
        random.pick([
          { type: 'node.act', action: random.pick(['kill', 'stop', 'freeze']), nodeId },
          { type: 'net.cut', from: 'clients', to: nodeId },
          { type: 'net.isolate', nodeId },
          { type: 'request.drop', api, lose: random.pick(['request', 'response']), count: 3 },
          { type: 'request.fail', api: 'Produce', errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER, count: 3 },
        ]),
      );
      sim.advance(random.below(6_000));
      if (random.below(3) === 0) disturbApplication();
      sim.advance(random.below(12_000));
      sim.command({ type: 'net.heal' });
      if (sim.cluster.status().brokers[nodeId].state !== 'running') sim.act('start', nodeId);
      sim.advance(random.below(3_000));
    }
    sim.advance(200_000);
  };
  return { sim, bench, random, run, settings: Object.values(PROTOCOLS)[seed % 5] };
}

const partitionsOf = (topic: string) => numbers(0, 3).map((partition) => ({ topic, partition }));
const steady = ({ 'heartbeat.interval.ms': _, ...settings }: object) => settings;

test.each(SEEDS)(
  'under faults the log holds each record once and in order, and a group skips none (seed %i)',
  (seed) => {
    const { sim, bench, random, run, settings } = chaos(seed);
    const members = [0, 1].map(() => bench.member(steady(settings)));
    run(() => {
      const [victim] = members.splice(-1 - random.below(2), 1);
      if (random.below(2) === 0) bench.crash(victim.consumer);
      else start(victim.close());
      members.unshift(victim);
      members.push(bench.member(steady(settings)));
    });

    for (const partition of partitionsOf('t'))
      expect(valuesOf(sim.run(bench.read([partition])))).toEqual(
        texts(0, COUNT).filter((value) => +value % 3 === partition.partition),
      );
    expect(members.map(({ error }) => error).filter(Boolean)).toEqual([]);
    expect(new Set(valuesOf(members.flatMap(({ records }) => records)))).toEqual(new Set(texts(0, COUNT)));
    expect(sim.run(bench.committed())).toEqual([67, 67, 66]);
  },
);

/** Copies `t` to `out` in transactions, and starts afresh after any failure. Returns a way to crash it. */
function startCopier(bench: Bench, id: string, settings: object) {
  let clients = [];
  function* copy() {
    const producer = bench.producer({ 'transactional.id': id });
    const consumer = bench.consumer({
      ...settings,
      'enable.auto.commit': false,
      'isolation.level': 'read_committed',
      'max.poll.records': 7,
    });
    clients = [producer, consumer];
    yield* producer.initTransactions();
    consumer.subscribe(['t']);
    for (;;) {
      const records = yield* consumer.poll(Infinity);
      producer.beginTransaction();
      for (const { partition, value } of records) producer.send({ topic: 'out', partition, value });
      yield* sleep(bench.processOf(producer), 300);
      const offsets = new Map(
        records.map(({ topic, partition, offset }) => [partition, { topic, partition, offset: offset + 1 }]),
      );
      yield* producer.sendOffsetsToTransaction([...offsets.values()], consumer.groupMetadata());
      yield* producer.commitTransaction();
    }
  }
  const restart = () => {
    for (const client of clients) bench.crash(client);
    start(copy(), undefined, (error) => {
      if (error.name !== 'ClientError') throw error;
      restart();
    });
  };
  restart();
  return restart;
}

test.each(SEEDS)('under faults a transactional copy holds each record exactly once (seed %i)', (seed) => {
  const { sim, bench, random, run, settings } = chaos(seed);
  sim.run(bench.topic(3, {}, 'out'));
  const restarts = ['one', 'two'].map((id) => startCopier(bench, id, steady(settings)));
  run(() => random.pick(restarts)());
  const copied = valuesOf(sim.run(bench.read(partitionsOf('out'), { 'isolation.level': 'read_committed' })));
  expect(copied.sort((a, b) => a - b)).toEqual(texts(0, COUNT));
});
