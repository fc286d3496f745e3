import { expect, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { start } from '../../src/main/runtime/task.ts';
import { numbers } from '../client/bench.ts';
import { COMMITTED, pair, partitionsOf } from './pair.ts';

/** MIRROR_SEEDS=300 tries many. */
const SEEDS = numbers(1, 1 + Number(process.env.MIRROR_SEEDS ?? 6));

/** Plain and transactional writes, and a group that reads them, until `isOver`. */
function* traffic(bench, random: Random, isOver: () => boolean) {
  const [plain, careful] = [bench.producer(), bench.producer({ 'transactional.id': 'x' })];
  yield* careful.initTransactions();
  for (let n = 0; !isOver();) {
    const producer = random.fraction() < 0.3 ? careful : plain;
    if (producer === careful) careful.beginTransaction();
    for (const partition of [0, 1, 0, 1]) producer.send({ topic: 't', partition, value: String(n++) });
    yield* producer.flush();
    if (producer === careful)
      yield* random.fraction() < 0.5 ? careful.abortTransaction() : careful.commitTransaction();
    yield* bench.sleep(300);
  }
}

test.each(SEEDS)(
  'seed %i: faults on both sides and in the mirror lose no record, and no group skips one',
  (seed) => {
    const random = new Random(seed);
    const pick = (choices) => random.shuffled(choices)[0];
    const latencyMs = () => pick([1, 2, 5]);
    const { a, b, run, advance, make } = pair({ latencyMs }, { latencyMs }, seed);
    const options = { syncGroups: true, checkpointMs: 1000, offsetLagMax: pick([0, 3, 100]) };
    const launch = () => {
      const made = make(options);
      start(made.start(), undefined, () => (made.crash(), mirror === made && (mirror = launch())));
      return made;
    };
    run(a.bench.topic(2));
    let [mirror, isOver] = [launch(), false];
    start(traffic(a.bench, random.fork('traffic'), () => isOver));
    a.bench.member({ ...COMMITTED, 'auto.commit.interval.ms': 500 });
    const crashes = seed % 3 !== 0;
    const checkpoints = [];

    for (let round = 0; round < 12; round++) {
      const [{ sim }, nodeId] = [pick([a, b]), pick([0, 1, 2])];
      const fault = pick(['kill', 'stop', 'power-off', 'isolate', 'drop', 'drop']);
      if (fault === 'isolate') sim.command({ type: 'net.isolate', nodeId });
      else if (fault !== 'drop') sim.act(fault, nodeId);
      else {
        const trap = { api: pick(['Produce', 'Fetch', 'Metadata']), lose: pick(['request', 'response']) };
        sim.command({ type: 'request.drop', clientId: 'mirror', count: 3, ...trap });
      }
      advance(pick([50, 700, 3000, 11_000]));
      checkpoints.push(...mirror.status().checkpoints);
      if (crashes && random.fraction() < 0.5) {
        mirror.crash();
        mirror = launch();
      }
      sim.command({ type: 'net.heal' });
      if (fault !== 'isolate' && fault !== 'drop') sim.act('start', nodeId);
      const isWhole = () =>
        sim.cluster
          .status()
          .topics.every(({ partitions }) =>
            partitions.every(({ isr, replicas }) => isr.length === replicas.length),
          );
      advance(10_000);
      for (let waits = 0; waits < 10 && !isWhole(); waits++) advance(10_000);
      expect(isWhole(), `the ISRs after ${fault} of broker ${nodeId}`).toBe(true);
    }
    isOver = true;
    advance(40_000);

    expect(mirror.status()).toMatchObject({ lag: 0, problem: null });
    expect(checkpoints.length).toBeGreaterThan(0);
    for (const { partition } of partitionsOf('t', 2)) {
      const source = run(a.bench.read([{ topic: 't', partition }], COMMITTED));
      const target = run(b.bench.read([{ topic: 'source.t', partition }]));
      const values = (records, from = 0) =>
        records.filter(({ offset }) => offset >= from).map(({ value }) => String(value));
      expect(source.length).toBeGreaterThan(50);
      expect(crashes ? [...new Set(values(target))] : values(target)).toEqual(values(source));
      for (const { sourceOffset, targetOffset } of checkpoints.filter((each) => each.partition === partition))
        expect(
          new Set(values(source, sourceOffset)).difference(new Set(values(target, targetOffset))).size,
        ).toBe(0);
    }
  },
);
