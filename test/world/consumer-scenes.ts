import { SimWorld } from './sim-world.ts';

/** Offsets 0 to 9 of one partition, with the values 1 to 10. */
export function withTenRecords(options?, stream = {}) {
  const sim = new SimWorld(options);
  sim.createTopic();
  sim.saveProducer();
  sim.stream(10, stream);
  return sim;
}

export function start(sim: SimWorld, spec = {}) {
  const { name = 'c' } = spec as { name?: string };
  sim.saveConsumer(spec);
  sim.run({ type: 'consumer.start', name });
}

export function crashAndRestart(sim: SimWorld, point, atRecord = 5) {
  sim.run({ type: 'consumer.arm', name: 'c', crash: { point, atRecord } });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().state === 'crashed');
  sim.run({ type: 'consumer.restart', name: 'c' });
  sim.advance(60_000);
}

export const committed = (sim: SimWorld) =>
  sim.state.groups.find(({ groupId }) => groupId === 'g')?.lag[0]?.committed;
