import { Kafka, logLevel } from 'kafkajs';
import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';

test('a topic is created, changed and deleted in stages, and a refusal stays beside its form', async ({
  app,
}) => {
  await app.go('Topics');
  await app.click('New topic');
  await app.fill({ Name: 'orders', Partitions: 2, 'Replication factor': 4 });
  await app.click('Create topic');
  await textOf(app.dialog.getByRole('alert')).toMatch(/replication factor/i);
  await app.fill({ 'Replication factor': 2 });
  await app.submit('Create topic');

  await app.openTopic('orders', 'Settings');
  await app.fill({ 'segment.bytes': 1024, 'file.delete.delay.ms': 600_000 }, app.page);
  for (const tab of ['Records', 'Settings']) await app.find('link', tab).click();
  await textOf(app.find('main')).toContain('2 unsaved changes');
  await app.click('Save');
  await app.find('button', 'Save').waitFor({ state: 'detached' });
  await app.page.reload();
  await textOf(app.find('listitem').filter({ hasText: 'segment.bytes' })).toMatch(
    /Override\s+Below Kafka's minimum/,
  );

  await app.choose('Actions for orders', 'Add partitions…');
  await app.fill({ 'New total': 5 });
  await app.submit('Add partitions');
  await app.choose('Actions for orders', 'Change replication factor…');
  await app.fill({ 'Replication factor': 3 });
  await app.submit('Reassign');
  await app.go('Topics');
  await soon(async () => (await app.rows('Topics'))[0]?.slice(0, 4)).toEqual(['orders', 'In sync', '5', '3']);

  await app.choose('Actions for orders', 'Delete…');
  await app.submit('Delete');
  await textOf(app.find('status', 'Deleting orders').locator('[aria-current=step]')).toBe('Renamed');
  await app.page.getByText('No topics yet').waitFor();
});

test("users' text stays text, and null, empty and binary are told apart", async ({ app }) => {
  const hostile = '<img src=x onerror=alert(1)><b>{{1+1}}</b>';
  const name = '<i>#/&at=%</i>';
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'broker.add', rack: hostile },
    { type: 'producer.save', producer: { name: hostile, topic: 'orders' } },
    { type: 'producer.send', name: hostile, record: { key: hostile, value: hostile } },
    { type: 'producer.send', name: hostile, record: { key: '', value: null } },
    { type: 'producer.send', name: hostile, record: { key: 'a\nb', value: '中文' } },
    { type: 'consumer.save', consumer: { name: 'plain', group: '0', topics: ['orders'] } },
    { type: 'consumer.save', consumer: { name, group: name, topics: ['orders'] } },
    { type: 'consumer.start', name },
  );
  const kafka = new Kafka({ brokers: app.served.bootstrap.split(','), logLevel: logLevel.NOTHING });
  const outsider = kafka.producer();
  await outsider.connect();
  await outsider.send({ topic: 'orders', messages: [{ value: Buffer.of(0xff, 0x00, 0xfe) }] });
  await outsider.disconnect();
  const expectNoMarkup = async () => expect(await app.page.locator('b, i, img[src=x]').count()).toBe(0);

  await app.find('heading', `Rack ${hostile}`).waitFor();
  await expectNoMarkup();
  await app.openTopic('orders', 'Records');
  await soon(async () => (await app.rows('Records of orders-0')).map((row) => row.slice(2, 4))).toEqual([
    [hostile, hostile],
    ['empty', 'null'],
    ['a↵b', '中文'],
    ['null', 'hex ff 00 fe'],
  ]);
  await expectNoMarkup();
  await app.go('Consumers');
  await app.find('link', name, app.find('navigation', 'Groups')).click();
  await textOf(app.find('table', 'Sink rows')).toContain(hostile);
  await textOf(app.find('list', 'Events')).toContain(name);
  await expectNoMarkup();
});

test('menus and dialogs work by keyboard alone, and hand the focus back', async ({ app }) => {
  const { keyboard } = app.page;
  const focused = app.page.locator(':focus');
  await app.find('button', 'New topic').focus();
  await keyboard.press('Enter');
  await app.dialog.waitFor();
  await keyboard.type('orders\n');
  await app.dialog.waitFor({ state: 'detached' });
  await app.go('Topics');

  await app.find('button', 'Actions for orders').focus();
  await keyboard.press('Enter');
  await textOf(focused).toBe('Add partitions…');
  await keyboard.press('End');
  await textOf(focused).toBe('Delete…');
  await keyboard.press('Enter');
  await app.dialog.waitFor();
  await textOf(focused).toBe('Cancel');
  await keyboard.press('Escape');
  await soon(() => focused.getAttribute('aria-label')).toBe('Actions for orders');
  expect(await app.rows('Topics')).toHaveLength(1);
});

test('a partition moves to another broker, and its records are counted and deleted', async ({ app }) => {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1, replicationFactor: 1 },
    { type: 'producer.save', producer: { name: 'p', topic: 'orders' } },
    ...['a', 'b', 'c'].map((value) => ({ type: 'producer.send', name: 'p', record: { value } })),
  );
  const { leader } = await app.partition('orders');
  const next = (leader + 1) % 3;
  const row = async () => (await app.rows('Partitions'))[0];
  await app.openTopic('orders');
  await app.choose('Actions for partition 0', 'Reassign…');
  for (const id of [next, leader]) await app.find('checkbox', new RegExp(`^Broker ${id}`)).click();
  await textOf(app.dialog).toContain(`will be copied to broker ${next}.`);
  await app.submit('Reassign');
  await soon(async () => (await row())?.[2]).toMatch(new RegExp(`^Broker ${next} rack \\w+$`));

  await app.choose('Actions for partition 0', 'Delete records…');
  // A stray Enter deletes nothing.
  await app.find('spinbutton', 'Before offset').press('Enter');
  await app.fill({ 'Before offset': 2 });
  await app.submit('Delete records');
  await soon(async () => (await row()).slice(4, 6)).toEqual(['1', '3']);
});
