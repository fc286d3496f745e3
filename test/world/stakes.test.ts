import { expect, test } from 'vitest';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { COMMIT_MODES } from '../../src/shared/actors/consumer.ts';
import { SimWorld } from './sim-world.ts';

const SLOW = { workMs: 300, settings: { 'auto.commit.interval.ms': 500, 'max.poll.records': 4 } };
const stakesOf = (sim: SimWorld) => sim.state.groups[0].lag[0].stakes;

function withRecords(count: number) {
  const sim = new SimWorld();
  sim.createTopic();
  sim.saveProducer();
  sim.stream(count);
  return sim;
}

test.each(
  COMMIT_MODES.flatMap((commit) => ['plain-loop', 'worker-queue'].map((shape) => ({ commit, shape }))),
)('a crash costs exactly what was at stake: %j', (mode) => {
  for (const processed of [5, 7, 10]) {
    const sim = withRecords(12);
    sim.saveConsumer({ ...SLOW, ...mode });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.until(() => sim.consumer().processed === processed);
    const stakes = stakesOf(sim);
    expect(stakes).toHaveLength(1);

    sim.run({ type: 'consumer.crash', name: 'c' });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.advance(30_000);
    expect(sim.findings).toMatchObject(
      stakes.map(({ verdict, count, ...range }) => ({ verdict, count, ranges: [range] })),
    );
    expect(stakesOf(sim)).toEqual([]);
  }
});

test('a record that was processed in an earlier life cannot be skipped', () => {
  const sim = withRecords(10);
  sim.saveConsumer({ commit: 'after-work' });
  sim.run({ type: 'consumer.arm', name: 'c', crash: { point: 'after-work', atRecord: 5 } });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().state === 'crashed');
  sim.saveConsumer({ commit: 'before-work', workMs: 1000 });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().processed === 6);
  expect(stakesOf(sim)).toEqual([{ verdict: 'skipped', count: 5, startOffset: 5, endOffset: 10 }]);
});

test("a transaction's marker is not at stake, although the commit passes it", () => {
  const sim = new SimWorld({ settings: { 'transaction.state.log.num.partitions': 1 } });
  sim.createTopic();
  const { environment, settings } = sim.client('outsider');
  const producer = new Producer(environment, { ...settings, 'transactional.id': 'x' });
  sim.clock.run(producer.initTransactions());
  for (const value of ['a', 'b']) {
    producer.beginTransaction();
    producer.send({ topic: 't', value: Buffer.from(value) });
    sim.clock.run(producer.commitTransaction());
  }
  sim.advance(1000);
  sim.saveConsumer({ commit: 'before-work', workMs: 5000 });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.state.groups[0]?.lag[0]?.committed === 4);
  expect(stakesOf(sim)).toEqual([{ verdict: 'skipped', count: 2, startOffset: 0, endOffset: 3 }]);
  sim.until(() => sim.consumer().processed === 2);
  expect(stakesOf(sim)).toEqual([]);
});
