import { Kafka, logLevel, Partitioners } from 'kafkajs';
import type { App } from '../../test/browser/app.ts';
import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function loss({ app, shoot }: Studio) {
  await shoot('stage-empty');
  await startTraffic(app);
  await app
    .find('article', 'billing-2')
    .getByText(/calls \d/)
    .waitFor();
  await shoot('stage-running');
  await loseRecords(app);
  await shoot('stage');
}

export async function paused({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await app
    .find('article', 'billing-2')
    .getByText(/calls \d/)
    .waitFor();
  await app.click('Pause');
  const produce = app.find('button', /Produce request from/).first();
  for (let steps = 0; steps < 12 || (steps < 60 && !(await produce.isVisible())); steps++) await step(app);
  await shoot('stage-paused');
  await peek('stage-message', produce.click());
}

async function step(app: App) {
  await app.call('controlClock', { action: 'step' });
  await app.page.waitForTimeout(150);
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
  await app.run(
    { type: 'net.isolate', nodeId: leader },
    { type: 'net.delay', from, to, delayMs: 300 },
    { type: 'net.cut', from: 'billing-1', to },
    { type: 'sink.down', group: 'billing' },
    { type: 'consumer.crash', name: 'billing-2' },
  );
  await app
    .find('group', /Deposed$/)
    .first()
    .waitFor();
  await shoot('stage-faults');
}

export async function sizes({ open, shoot }: Studio) {
  for (const racks of ['a', '0022', 'abcde', 'aaaabbbbcccc']) {
    const app = await open({ racks: [...racks].join(), brokers: racks.length, combined: racks.length === 4 });
    await startTraffic(app);
    await app.run({
      type: 'topic.create',
      topic: 'telemetry.vehicles.positions.europe-west.v2',
      partitions: 200,
    });
    const brokers = (await app.call('getState')).cluster.bootstrapServers.split(',');
    const kafka = new Kafka({ brokers, clientId: 'web-shop', logLevel: logLevel.NOTHING });
    const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
    await producer.connect();
    await producer.send({ topic: 'payments', messages: [{ value: 'one' }, { value: 'two' }] });
    await app
      .find('article', 'billing-2')
      .getByText(/calls \d/)
      .waitFor();
    await shoot(`stage-of-${racks.length}`);
    await producer.disconnect();
  }
}

export async function lab({ app, shoot }: Studio) {
  await app.call('openLab', { name: 'acks-one' });
  await app.find('banner').getByRole('button').first().click();
  await app.find('menuitemradio').last().click();
  await app.call('seekLab', { step: 2 });
  await shoot('stage-lab');
}
