import { z } from 'zod';
import { Copy } from '../../src/main/client/mirror/copy.ts';
import { Mirror } from '../../src/main/client/mirror/mirror.ts';
import { guardedDial } from '../../src/main/protocol/security/read-only.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { planOf } from '../../src/main/world/mirror-plan.ts';
import { copyOptionsShape } from '../../src/shared/mirror/copy.ts';
import { mirrorOptionsShape } from '../../src/shared/mirror/mirror.ts';
import { numbers, type Bench } from '../client/bench.ts';
import { simulate } from '../client/simulated.ts';
import type { SimOptions } from '../support/sim-cluster.ts';

const FEW = { 'offsets.topic.num.partitions': 3, 'transaction.state.log.num.partitions': 3 };

export const COMMITTED = { 'isolation.level': 'read_committed' };
/** What a new topic of the target is given when the source has Kafka's defaults. */
export const KEEPING = {
  'cleanup.policy': 'delete',
  'retention.bytes': '-1',
  'retention.ms': '604800000',
};
export const partitionsOf = (topic: string, count = 1) =>
  numbers(0, count).map((partition) => ({ topic, partition }));

/** All of a record but its offset, by partition. */
export const contentsOf = (records) =>
  records
    .map(({ partition, key, value, headers, timestampMs }) => ({
      partition,
      key,
      value,
      headers,
      timestampMs,
    }))
    .sort((a, b) => a.partition - b.partition);

/** Three transactions in partition 0, the second aborted: values 0 to 9 and 20 to 29, at offsets 0 to 9 and 22 to 31. */
export function* transact(bench: Bench, topic = bench.name) {
  const producer = bench.producer({ 'transactional.id': topic, 'compression.type': 'gzip' });
  yield* producer.initTransactions();
  for (const round of [0, 1, 2]) {
    producer.beginTransaction();
    for (const n of numbers(10 * round, 10 * round + 10)) {
      const headers = [{ key: 'n', value: n % 2 ? null : Buffer.of(0, 255) }];
      producer.send({
        topic,
        partition: 0,
        key: `k${n}`,
        value: String(n),
        headers,
        timestampMs: bench.clock.wallMs() - 60_000 - n,
      });
    }
    yield* producer.flush();
    yield* round === 1 ? producer.abortTransaction() : producer.commitTransaction();
  }
  yield* bench.eventually(function* () {
    const [{ offset }] = yield* bench.admin.listOffsets(partitionsOf(topic), 'latest', 'read_committed');
    if (offset < 33) throw new Error('The last marker is not written yet.');
  });
  return producer;
}

/** Two simulated clusters on one clock. Nothing that would change a source gets through to it. */
export function pair(first: SimOptions = {}, second: SimOptions = {}, seed = 1) {
  const clock = new VirtualClock();
  const [a, b] = [first, second].map((options, index) =>
    simulate({ ...options, clock, seed: 2 * seed + index, settings: { ...FEW, ...options.settings } }),
  );
  const ends = (from, to) => {
    const process = new Process(clock, 'mirror');
    const [source, target] = [from, to].map(({ sim }) => ({
      environment: {
        process,
        random: sim.random.fork(`mirror ${clock.nowMs()}`),
        dial: guardedDial(
          process,
          (...args) => sim.cluster.dialFrom(process)(...args),
          () => sim === from.sim,
        ),
      },
      settings: { 'bootstrap.servers': sim.bootstrap, 'client.id': 'mirror' },
    }));
    return { process, source, target };
  };
  const make = (options = {}, from = a, to = b) => {
    const { process, source, target } = ends(from, to);
    const mirror = new Mirror(source, target, planOf(z.object(mirrorOptionsShape).parse(options)));
    return Object.assign(mirror, { process, crash: () => process.kill() });
  };
  return {
    a,
    b,
    make,
    run: a.sim.run.bind(a.sim),
    advance: (durationMs: number) => clock.advance(durationMs),
    mirror(...args: Parameters<typeof make>) {
      const mirror = make(...args);
      clock.run(mirror.start());
      return mirror;
    },
    copy(options = {}) {
      const { source, target } = ends(a, b);
      return new Copy(source, target, z.object(copyOptionsShape).parse({ topics: ['t'], ...options }));
    },
  };
}

export const topicOf = ({ sim }, name: string) =>
  sim.cluster.status().topics.find((topic) => topic.name === name);
export const valuesIn = ({ sim, bench }, topic: string, partition = 0) =>
  sim.run(bench.read([{ topic, partition }], COMMITTED)).map(({ value }) => String(value));
export const commit = ({ sim, bench }, group: string, offset: number, topic = 't') =>
  sim.run(bench.admin.alterGroupOffsets(group, [{ topic, partition: 0, offset }]));
