/**
 * Stages scenes on a real cluster, and photographs them. The README's images go to docs/images. Given a folder,
 * every screen and dialog also goes there, in two sizes and both themes.
 */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { App, launchChromium } from '../test/browser/app.ts';
import { ROOT } from '../test/support/serve.ts';

const DOCS_IMAGES = ['cluster', 'consumers', 'ledger'];
const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 800 },
];
const SETTINGS = { 'broker.session.timeout.ms': 3000, 'broker.heartbeat.interval.ms': 500 };
const folder = process.argv[2];

async function shoot({ page }: App, name: string) {
  await page.mouse.move(0, 0);
  await sleep(400);
  if (DOCS_IMAGES.includes(name)) await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`) });
  for (const size of folder ? SIZES : []) {
    await page.setViewportSize(size);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${size.width}-${colorScheme}.png`), scale: 'css' });
    }
  }
}

/** Photographs a dialog or a menu, and closes it. */
async function peek(app: App, name: string, open: Promise<unknown>) {
  await open;
  await shoot(app, name);
  await app.page.keyboard.press('Escape');
}

async function emptyScreens(app: App) {
  for (const screen of ['Cluster', 'Topics', 'Producers', 'Ledger', 'Consumers']) {
    await app.go(screen);
    await shoot(app, `empty-${screen.toLowerCase()}`);
  }
}

async function consumers(app: App) {
  const crashed = app.find('status', 'State').getByText('Crashed');
  await app.find('button', /^A first loss/).click();
  await app.find('button', 'Disarm').waitFor();
  await shoot(app, 'consumers-armed');
  await app.click('Start');
  await crashed.waitFor();
  await shoot(app, 'consumers-crashed');
  await app.click('Restart');

  await app.choose('Stage an experiment', 'A first duplicate');
  await app.find('button', 'Disarm').waitFor();
  await app.click('Start');
  await crashed.waitFor();
  await app.click('Restart');
  await app.find('status', 'Committed').getByText('10').waitFor();
  await shoot(app, 'consumers');
  await peek(app, 'consumer-new', app.click('New consumer'));
}

async function producers(app: App) {
  await app.run(
    { type: 'topic.create', topic: 'calls', partitions: 3 },
    { type: 'topic.create', topic: 'payments', partitions: 2, settings: { 'segment.bytes': '4096' } },
    { type: 'producer.save', producer: { name: 'switchboard', topic: 'calls' } },
  );
  await app.go('Producers');
  await shoot(app, 'producer-default');
  await app.pick('Partitioner', 'Your own');
  await app.typeCode('function partition(topic, key) {\n  return Number(key.slice(0, 3)) % 4;\n}');
  await app.send('13512345678', '{"seconds": 42}');
  await app.find('region', 'Send').getByRole('alert').waitFor();
  await shoot(app, 'producer-error');
  await app.choose('Templates', 'Phone prefix');
  await app.pick('What to send', 'Stream');
  await app.click('Header');
  const value = '{"call": {{n}}, "seconds": {{random:600}}, "plan": "{{pick:prepaid|contract}}"}';
  const fields = {
    Value: value,
    'Records a second': 200,
    'Name of header 1': 'source',
    'Value of header 1': 'mobile',
  };
  await app.fill(fields, app.find('region', 'Send'));
  await app.click('Start stream');
  await shoot(app, 'producer');
  await peek(app, 'producer-settings', app.click('Settings'));

  for (const name of ['billing-1', 'billing-2']) {
    const consumer = { name, group: 'billing', topics: ['calls'], workMs: 12 };
    await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name });
  }
}

async function topics(app: App) {
  await app.go('Topics');
  await shoot(app, 'topics');
  await peek(app, 'topic-new', app.click('New topic'));
  await app.openTopic('calls', 'Records');
  await shoot(app, 'topic-records');
  await peek(app, 'record', app.click('3'));
  await app.openTopic('payments', 'Settings');
  await app.fill({ 'retention.ms': 3_600_000, 'min.insync.replicas': 0 }, app.page);
  await shoot(app, 'topic-settings');
  await peek(app, 'topic-add-partitions', app.choose('Actions for payments', 'Add partitions…'));
  await peek(app, 'topic-replication', app.choose('Actions for payments', 'Change replication factor…'));
  await app.go('Consumers');
  await shoot(app, 'consumers-group');
}

/** Loses five records that only a leader had. */
async function loss(app: App) {
  const { leader, replicas } = await app.partition('payments');
  const send = (number: number) => {
    const record = {
      key: `account-${7301 + number * 17}`,
      value: `{"cents": ${1250 + number * 345}}`,
      partition: 0,
    };
    return { type: 'producer.send', name: 'checkout', record };
  };
  const producer = { name: 'checkout', topic: 'payments' };
  await app.run(
    { type: 'producer.save', producer },
    ...[0, 1, 2].map(send),
    { type: 'producer.save', producer: { ...producer, settings: { acks: '1' } } },
    ...replicas.filter((id) => id !== leader).map((nodeId) => ({ type: 'net.stall', nodeId })),
    ...[3, 4, 5, 6, 7].map(send),
    { type: 'node.act', action: 'kill', nodeId: leader },
    { type: 'net.heal' },
  );
  await app.counter('Lost').getByText('5').waitFor();
  await app.run(send(8));
  await app.go('Cluster');
  await shoot(app, 'cluster');
  await app.openTopic('payments');
  await shoot(app, 'topic-partitions');
  await peek(app, 'topic-reassign', app.choose('Actions for partition 0', 'Reassign…'));
  await app.click(`Start broker ${leader}`);
  await app.go('Ledger');
  await sleep(2000);
  await shoot(app, 'ledger');
}

async function faults(app: App) {
  await app.go('Cluster');
  await peek(app, 'broker-menu', app.click('Actions for broker 1'));
  await peek(app, 'fault-link', app.choose('Actions for broker 1', 'Cut or delay a link…'));
  await peek(app, 'fault-request', app.choose('Actions for broker 1', 'Drop or fail a request…'));
  await peek(app, 'broker-wipe', app.choose('Actions for broker 1', 'Wipe…'));
  await peek(app, 'broker-add', app.click('Add broker'));
  await peek(app, 'broker-settings', app.click('Broker settings'));
  const { leader, replicas } = await app.partition('calls');
  const [from, to] = replicas.filter((id) => id !== leader);
  await app.run(
    { type: 'consumer.delete', name: 'reader' },
    { type: 'topic.delete', topic: 'first-loss' },
    { type: 'net.isolate', nodeId: leader },
    { type: 'net.delay', from, to, delayMs: 300 },
  );
  await app
    .find('rowheader', /Deposed$/)
    .first()
    .waitFor();
  await shoot(app, 'cluster-faults');
}

async function otherSizes(app: App) {
  for (const racks of ['a', '0022', 'aaaabbbbcccc']) {
    await app.call('deleteCluster');
    if (racks.length === 1) await shoot(app, 'cluster-create');
    await app.call('createCluster', { racks: [...racks], port: 0, combined: racks.length === 4 });
    await app.run(
      { type: 'topic.create', topic: 'orders', partitions: 6 },
      { type: 'topic.create', topic: 'telemetry.vehicles.positions.europe-west.v2', partitions: 200 },
    );
    await shoot(app, `cluster-of-${racks.length}`);
  }
}

const browser = await launchChromium();
const app = await App.open(browser, { settings: SETTINGS }, 2);
try {
  for (const scene of [emptyScreens, consumers, producers, topics, loss, faults, otherSizes])
    await scene(app);
  if (app.complaints.length > 0) throw new Error(app.complaints.join('\n'));
} finally {
  await app.close();
  await browser.close();
}
