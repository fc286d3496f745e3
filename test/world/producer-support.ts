import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { SimWorld } from './sim-world.ts';

/** The producer `p`, on a topic `t`. */
export function withProducer(spec = {}, partitions = 3, options?) {
  const sim = new SimWorld({ settings: { 'transaction.state.log.num.partitions': 2 }, ...options });
  sim.run({ type: 'topic.create', topic: 't', partitions });
  sim.saveProducer({}, spec);
  return sim;
}

/** The keys and values that a real consumer reads from a partition. */
export function logOf(sim: SimWorld, partition = 0, isolation = 'read_uncommitted') {
  sim.advance(200);
  const { environment, settings } = sim.client('reader');
  const consumer = new Consumer(environment, {
    ...settings,
    'auto.offset.reset': 'earliest',
    'isolation.level': isolation,
  });
  consumer.assign([{ topic: 't', partition }]);
  const records = [];
  for (let polled; (polled = sim.clock.run(consumer.poll(1000))).length > 0;) records.push(...polled);
  environment.process.kill();
  return records.map(({ key, value }) => [key && String(key), value && String(value)]);
}
