import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { asText } from '../support/sim-cluster.ts';
import { SimWorld } from '../world/sim-world.ts';

export const T0 = { topic: 't', partition: 0 };

export function producerOf(sim: SimWorld, own = {}) {
  const { environment, settings } = sim.client('writer');
  const producer = new Producer(environment, { ...settings, ...asText(own) });
  if ('transactional.id' in own) sim.clock.run(producer.initTransactions());
  return producer;
}

export function write(sim: SimWorld, records: object[], settings = {}) {
  const producer = producerOf(sim, settings);
  for (const record of records) producer.send({ ...T0, value: null, ...record });
  sim.clock.run(producer.close());
  sim.advance(1000);
}

/** What a real consumer is given, which is what the reader is held to. */
export function consume(sim: SimWorld, isolation: string, partition = 0) {
  const { environment, settings } = sim.client('reader');
  const own = { 'isolation.level': isolation, 'auto.offset.reset': 'earliest' };
  const consumer = new Consumer(environment, { ...settings, ...own });
  consumer.assign([{ topic: 't', partition }]);
  const records = [];
  for (let polled; (polled = sim.clock.run(consumer.poll(1000))).length > 0;) records.push(...polled);
  environment.process.kill();
  return records;
}

/** Small compacted segments of plain, committed and aborted records in several codecs, and an open transaction. */
export function untidyWorld(seed: number) {
  const sim = new SimWorld({ seed, settings: { 'transaction.state.log.num.partitions': 1 } });
  const random = new Random(seed);
  const upTo = (bound: number) => Math.floor(random.fraction() * bound);
  sim.createTopic({
    'cleanup.policy': 'compact',
    'segment.bytes': 200_000,
    'index.interval.bytes': 500,
    'min.cleanable.dirty.ratio': 0.01,
  });
  const plain = producerOf(sim, { 'compression.type': 'lz4' });
  const transactional = ['x', 'y'].map((id) => producerOf(sim, { 'transactional.id': id }));
  const send = (producer: Producer) => {
    for (let left = 1 + upTo(30); left > 0; left--)
      producer.send({ ...T0, key: `key ${upTo(500)}`, value: `value ${upTo(100)} ${'.'.repeat(upTo(900))}` });
    sim.clock.run(producer.flush());
  };
  for (let round = 0; round < 30; round++) {
    for (const producer of transactional) producer.beginTransaction();
    [...transactional, plain].forEach(send);
    for (const producer of transactional)
      sim.clock.run(upTo(3) === 0 ? producer.abortTransaction() : producer.commitTransaction());
    if (round === 20) sim.advance(20_000);
  }
  transactional[0].beginTransaction();
  [transactional[0], plain].forEach(send);
  sim.advance(500);
  return sim;
}

export const offsetsOf = (records: { offset: number }[]) => records.map(({ offset }) => offset);
