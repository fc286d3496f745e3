import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, onTestFinished } from 'vitest';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

const card = (app, name) => app.find('article', name);

/** Topic `orders` of one partition, and a producer `shop` that has sent one record to it. */
async function setUp(app, settings = {}) {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'shop', topic: 'orders', settings } },
    { type: 'producer.send', name: 'shop', record: { value: 'first' } },
  );
  return (await app.partition('orders')).leader;
}

/** Presses the step key until such a message is in flight, and gives its button. */
async function stepTo(app, api, kind) {
  for (;;) {
    const { clock, traffic } = await app.call('getState');
    if (traffic.messages.some((message) => message.api === api && message.kind === kind))
      return app.find('button', new RegExp(`${api} ${kind} from`));
    await app.page.keyboard.press('.');
    await soon(async () => (await app.call('getState')).clock.nowMs).toBeGreaterThan(clock.nowMs);
  }
}

test('a paused send is stepped, read in flight, and stored twice once its answer is dropped', async ({
  app,
}) => {
  const leader = await setUp(app, { 'enable.idempotence': 'false', 'linger.ms': '0' });
  await card(app, 'shop').waitFor();
  await app.page.keyboard.press('Space');
  await app.find('button', 'Resume').waitFor();
  const sent = app.run({ type: 'producer.send', name: 'shop', record: { value: '<b>second</b>' } });
  await textOf(app.find('group', 'Clock')).toContain('1 command waits for the clock');

  await (await stepTo(app, 'Produce', 'request')).click();
  await textOf(app.dialog).toMatch(
    new RegExp(`From shop to broker ${leader}.*acks\\s-1.*<b>second</b>`, 's'),
  );
  await app.audit();
  await app.submit('Cancel');

  await (await stepTo(app, 'Produce', 'response')).press('Enter');
  await app.submit('Drop it');
  await textOf(app.find('list', 'Events')).toContain(
    `The Produce response from broker ${leader} to shop was dropped`,
  );
  await app.click('Resume');
  await sent;
  await textOf(app.find('group', 'orders-0 Leader')).toMatch(/End\s+3\s+HW\s+3/);
});

test('a topic is created and a broker killed while the clock is paused or slow', async ({ app }) => {
  await app.fill({ Speed: '1/100×' }, app.page);
  await app.click('Pause');
  await app.createTopic('orders', 1, 3);
  await app.go('Stage');
  await app.click('Kill', card(app, 'Broker 2'));
  await textOf(card(app, 'Broker 2')).toMatch(/Killed\s+Not fenced yet/);
  await textOf(app.find('list', 'Events')).toMatch(/Broker 2 was killed.*Topic orders was created/s);
  expect((await app.call('getState')).clock).toMatchObject({ paused: true, speed: 0.01 });
});

test('an outside client appears by its id on both sides, and holds the clock', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  await app.click('Pause');
  await app.find('button', 'Resume').waitFor();
  const brokers = (await app.call('getState')).cluster.bootstrapServers.split(',');
  const kafka = new Kafka({ brokers, clientId: 'till', logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  const consumer = kafka.consumer({ groupId: 'audit', maxWaitTimeInMs: 100 });
  const leave = () => Promise.all([producer.disconnect(), consumer.disconnect()]);
  onTestFinished(async () => void (await leave()));
  await producer.connect();
  await producer.send({ topic: 'orders', messages: [{ value: 'v' }] });
  await consumer.subscribe({ topic: 'orders' });
  await consumer.run({ eachMessage: async () => {} });

  await textOf(app.find('article', 'till', app.find('region', 'Producers'))).toMatch(/→ orders\s+Outside/);
  await textOf(app.find('article', 'till', app.find('region', 'Group audit'))).toMatch(
    /← orders 0\s+Outside/,
  );
  await textOf(app.find('group', 'Clock')).toContain('an outside client is connected');
  expect(await app.find('button', 'Pause').isDisabled()).toBe(true);
  await leave();
  await textOf(card(app, 'till').first()).toContain('Gone');
});

test('faults of links, clients and sinks are made and cleared where they are', async ({ app }) => {
  const leader = await setUp(app);
  await app.run(
    { type: 'consumer.save', consumer: { name: 'mailer', group: 'mail', topics: ['orders'] } },
    { type: 'consumer.start', name: 'mailer' },
  );
  await textOf(card(app, 'Sink of mail')).toMatch(/Rows\s+1/);

  await app.choose('Actions for shop', 'Cut or delay a link…');
  await app.fill({ To: `Broker ${leader}` });
  await app.submit('Cut the link');
  const mark = app.find('button', `Cut Clear: Cut between shop and broker ${leader}`, app.find('main'));
  await mark.waitFor();
  await app.audit();
  await mark.click();
  await soon(async () => (await app.call('getState')).cluster.faults).toEqual([]);

  await app.click('Actions for the sink of mail');
  await app.find('menuitem').first().click();
  await textOf(card(app, 'Sink of mail')).toContain('Down');
  await app.choose('Actions for mailer', 'Crash now');
  await textOf(card(app, 'mailer')).toMatch(/Crashed\s+The group still waits for it/);
});

test('twelve brokers fit in 1280x800 without scrolling', async ({ open }) => {
  const app = await open({ racks: [...'aaaabbbbcccc'].join(), brokers: 12 });
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 12, replicationFactor: 3 });
  await soon(() => app.find('group', /^orders-\d+ (Leader|Follower)$/).count()).toBe(36);
  const bottomOf = async (locator) => locator.evaluate((element) => element.getBoundingClientRect().bottom);
  expect(await bottomOf(card(app, 'Broker 11'))).toBeLessThan((await bottomOf(app.find('main'))) - 24);
});

test('a click on a link offers to break that very link', async ({ app }) => {
  const leader = await setUp(app);
  const link = app.page.locator('g:not(.lane):has(.line[marker-end]) .grip');
  await link.waitFor({ state: 'attached' });
  const { x, y } = await link.evaluate((path: SVGPathElement) =>
    DOMPoint.fromPoint(path.getPointAtLength(path.getTotalLength() * 0.9))
      .matrixTransform(path.getScreenCTM())
      .toJSON(),
  );
  await app.page.mouse.click(x, y);
  await app.submit('Cut the link');
  expect((await app.call('getState')).cluster.faults).toMatchObject([
    { type: 'net.cut', from: 'shop', to: leader },
  ]);
});

test("the header's alarms count only the topics that are on show", async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await setUp(app);
  await app.run(
    { type: 'consumer.save', consumer: { name: 'mailer', group: 'mail', topics: ['orders'] } },
    { type: 'consumer.start', name: 'mailer' },
  );
  await textOf(card(app, 'Sink of mail')).toMatch(/Rows\s+1/);
  await app.click('Kill', card(app, 'Broker 2'));
  await textOf(app.find('group', 'Under-replicated')).toMatch(/ 1$/);
  await app.click('View');
  await app.find('menuitem').first().click();
  await textOf(app.find('group', 'Under-replicated')).toMatch(/ 51$/);
});
