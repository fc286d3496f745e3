import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function loss({ app, shoot }: Studio) {
  await shoot('stage-empty');
  await startTraffic(app);
  await loseRecords(app);
  await shoot('cluster');
}

export async function faults({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await peek('broker-menu', app.click('Actions for broker 1'));
  await peek('fault-link', app.choose('Actions for broker 1', 'Cut or delay a link…'));
  await peek('fault-request', app.choose('Actions for broker 1', 'Drop or fail a request…'));
  await peek('broker-wipe', app.choose('Actions for broker 1', 'Wipe…'));
  await peek('broker-add', app.click('Add broker'));
  await peek('broker-settings', app.click('Broker settings'));
  const { leader, replicas } = await app.partition('calls');
  const [from, to] = replicas.filter((id) => id !== leader);
  await app.run({ type: 'net.isolate', nodeId: leader }, { type: 'net.delay', from, to, delayMs: 300 });
  await app
    .find('rowheader', /Deposed$/)
    .first()
    .waitFor();
  await shoot('cluster-faults');
}

export async function sizes({ open, shoot }: Studio) {
  for (const racks of ['a', '0022', 'aaaabbbbcccc']) {
    const app = await open({ racks: [...racks].join(), brokers: racks.length, combined: racks.length === 4 });
    await app.run(
      { type: 'topic.create', topic: 'orders', partitions: 6 },
      { type: 'topic.create', topic: 'telemetry.vehicles.positions.europe-west.v2', partitions: 200 },
    );
    await shoot(`cluster-of-${racks.length}`);
  }
}
