import { startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function experiments({ app, shoot, peek }: Studio) {
  await app.go('Consumers');
  await app.find('main').getByRole('button').nth(1).waitFor();
  await shoot('consumers-empty');
  await withOrders({ app }, { commit: 'after-work', workMs: 300 }, 10);
  await app.run({ type: 'consumer.arm', name: 'shipper', crash: { point: 'after-work', atRecord: 5 } });
  await app.find('button', 'Disarm').waitFor();
  await shoot('consumers-armed');
  await app.click('Start');
  await app.find('status', 'State').getByText('Crashed').waitFor();
  await shoot('consumers-crashed');
  await app.click('Restart');
  await app.find('status', 'Committed').getByText('10').waitFor();
  await shoot('consumers');
  await peek('consumer-new', app.click('New consumer'));
}

export async function group({ app, shoot }: Studio) {
  await startTraffic(app);
  await app.go('Consumers');
  await shoot('consumers-group');
}

const ORDERS = { name: 'shipper', group: 'shipping', topics: ['orders'] };

async function withOrders({ app }: Pick<Studio, 'app'>, consumer: object, count = 40) {
  const stream = { key: 'order-{{random:12}}', value: '{"step": {{n}}}', recordsPerSecond: 1000, count };
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'shop', topic: 'orders' } },
    { type: 'producer.start', name: 'shop', stream },
    { type: 'consumer.save', consumer: { ...ORDERS, ...consumer } },
  );
  await app.go('Consumers');
}

export async function sink({ app, shoot, peek }: Studio) {
  await withOrders({ app }, { shape: 'worker-queue', sink: 'upsert', commit: 'after-work' });
  await app.run(
    { type: 'sink.down', group: 'shipping', afterWrites: 25 },
    { type: 'consumer.start', name: 'shipper' },
  );
  await app.find('button', 'Bring back').waitFor();
  await shoot('consumers-sink-down');
  await peek('consumer-seek', app.choose('Actions for shipper', 'Seek…'));
}

export async function job({ app, shoot, peek }: Studio) {
  const transform = 'function transform({ key, value }) {\n  return { key, value: value.toUpperCase() };\n}';
  const output = { topic: 'shipments', transactional: true, transform };
  await withOrders({ app }, { shape: 'consume-transform-produce', output, workMs: 1000 });
  await app.click('Start');
  await app.find('article', 'Consumer shipper').getByText('in hand').waitFor();
  await shoot('consumers-job');
  await peek('consumer-job-settings', app.choose('Actions for shipper', 'Settings…'));
}

export async function lowLevel({ app, shoot }: Studio) {
  await withOrders({ app }, { shape: 'low-level' });
  for (const step of ['Find the leader', 'Build the request', 'Fetch']) await app.click(step);
  await app.find('group', 'Fetch response').waitFor();
  await shoot('consumers-low-level');
}
