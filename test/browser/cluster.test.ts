import { expect } from 'vitest';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

const broker = (app, id) => app.find('article', `Broker ${id}`);
const act = (app, id, item) => app.choose(`Actions for broker ${id}`, item);

test('a cluster on racks 0, 0, 2, 2 spreads every pair of replicas over both', async ({ app }) => {
  await app.call('deleteCluster');
  await app.find('button', /^Create a cluster/).click();
  await app.click('Add broker');
  const racks = Object.fromEntries([0, 0, 2, 2].map((rack, id) => [`Rack of broker ${id}`, rack]));
  await app.fill({ ...racks, 'First port': 0, 'min.insync.replicas': 'two' });
  await textOf(app.find('alert')).toContain('Not a number');
  await app.fill({ 'min.insync.replicas': 1 });
  await app.submit('Create cluster');

  await app.createTopic('spread', 8, 2);
  await app.go('Stage');
  for (const [rack, brokers] of [
    [0, [0, 1]],
    [2, [2, 3]],
  ]) {
    const box = app.find('region', `Rack ${rack}`);
    await textOf(box.getByRole('heading', { level: 3 })).toBe(brokers.map((id) => `Broker ${id}`).join('\n'));
    for (let partition = 0; partition < 8; partition++)
      await soon(() => app.find('group', new RegExp(`^spread-${partition} `), box).count()).toBe(1);
  }

  await app.click('Copy the bootstrap address');
  const { cluster } = await app.call('getState');
  await soon(() => app.page.evaluate(() => navigator.clipboard.readText())).toBe(cluster.bootstrapServers);
  expect(cluster.overrides['min.insync.replicas']).toBe('1');
});

test('a killed leader is replaced, and joins the ISR again when it is started', async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  const { leader } = await app.partition('orders');
  const leaders = app.find('group', 'orders-0 Leader');
  await broker(app, leader).locator(leaders).waitFor();

  await app.click('Kill', broker(app, leader));
  await textOf(broker(app, leader)).toMatch(/Killed.*Fenced.*Offline.*Out/s);
  await leaders.waitFor();
  await textOf(app.find('group', 'Under-replicated')).toMatch(/1$/);
  await textOf(app.find('list', 'Events')).toMatch(new RegExp(`Broker ${leader} was killed`));

  await app.click(`Start broker ${leader}`, app.find('region', 'Active faults'));
  await textOf(app.find('group', 'orders-0 Follower', broker(app, leader))).toMatch(
    /^orders\s*-0\s+Follower\s+e1/,
  );
});

test('brokers, racks and the controller go down in each way, and a wipe asks first', async ({ app }) => {
  await act(app, 0, 'Freeze');
  await textOf(broker(app, 0)).toContain('Frozen');
  await act(app, 1, 'Stop');
  await textOf(broker(app, 1)).toContain('Stopped');

  await act(app, 2, 'Wipe…');
  await app.submit('Cancel');
  await textOf(broker(app, 2)).toContain('Running');
  await act(app, 2, 'Wipe…');
  await app.submit('Wipe');
  await textOf(broker(app, 2)).toContain('Killed');

  await app.choose('Actions for rack a', 'Power off');
  await textOf(broker(app, 0)).toContain('No power');
  await app.choose('Actions for the controller', 'Kill');
  await textOf(app.find('article', 'Controller')).toContain('Killed');
  await app.choose('Actions for the controller', 'Start');
  await textOf(app.find('article', 'Controller')).toContain('epoch 2');
});

test('a double click on Kill does not press the Start that takes its place', async ({ app }) => {
  await app.click('Kill', broker(app, 0));
  await app.find('button', 'Start', broker(app, 0)).hover();
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
  // Commands are applied in order, so a start would show by the time that this one does.
  await act(app, 1, 'Freeze');
  await textOf(broker(app, 1)).toContain('Frozen');
  expect(await broker(app, 0).innerText()).toContain('Killed');
});

test('faults stay in view until they are cleared', async ({ app }) => {
  const faults = app.find('region', 'Active faults').getByRole('listitem');
  await act(app, 0, 'Isolate');
  await act(app, 1, 'Fill the disk');
  await act(app, 1, 'Cut or delay a link…');
  await app.pick('Effect', 'Delay');
  await app.fill({ To: 'Broker 2', 'Delay (ms)': 250 });
  await app.submit('Delay the link');
  await act(app, 2, 'Drop or fail a request…');
  await app.pick('Effect', 'Fail it');
  await app.fill({ Error: 'NOT_ENOUGH_REPLICAS (19)', Request: 'Produce', 'How many': 2 });
  await app.submit('Set the fault');

  await soon(() => faults.allInnerTexts()).toEqual([
    'Broker 0 is isolated',
    "Broker 1's disk is full",
    'Delay of 250 ms between broker 1 and broker 2',
    'Fail 2 Produce requests at broker 2 with NOT_ENOUGH_REPLICAS',
  ]);
  await app.click('Heal network');
  await textOf(faults).toBe("Broker 1's disk is full");
  await app.click("Clear: Broker 1's disk is full", broker(app, 1));
  await textOf(faults).toBe('');
});

test('a broker is added, takes a reassigned replica, and is removed', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1, replicationFactor: 1 });
  await app.click('Add broker');
  await app.fill({ Rack: 'd' });
  await app.submit('Add broker');
  await textOf(app.find('region', 'Rack d')).toMatch(/Broker 3\s+Running/);

  await app.openTopic('orders');
  await app.choose('Actions for partition 0', 'Reassign…');
  await app.find('checkbox', /^Broker 3/).check();
  await app.fill({ 'Preferred leader': 'Broker 3' });
  await app.submit('Reassign');
  await soon(async () => (await app.partition('orders')).isr).toContain(3);
  await app.choose('Actions for partition 0', 'Preferred election…');
  await app.submit('Elect');
  await app.go('Stage');
  await app.find('group', 'orders-0 Leader', broker(app, 3)).waitFor();

  await act(app, 3, 'Remove…');
  await app.submit('Remove');
  await broker(app, 3).waitFor({ state: 'detached' });
  await soon(() => app.find('group', /^orders-0 /).count()).toBe(2);
});

test('a topic of 2,000 partitions is folded and paged', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'wide', partitions: 2000, replicationFactor: 1 });
  const rows = app.find('group', /^wide-\d+ /);
  await app.find('button', /^wide leads 66\d of 66\d$/, broker(app, 0)).waitFor();
  expect(await rows.count()).toBe(0);
  await app.find('button', /^wide/, broker(app, 0)).click();
  await soon(() => rows.count()).toBe(3 * 24);

  await app.find('link', /^64\d more$/, broker(app, 0)).click();
  await app.click('Next page');
  await soon(async () => (await app.rows('Partitions')).map(([partition]) => partition)).toEqual(
    Array.from({ length: 100 }, (_, index) => String(100 + index)),
  );
});

test('a dynamic broker setting is changed for every topic, and the others are locked', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'orders' });
  await app.click('Broker settings');
  expect(await app.find('textbox', 'num.partitions').isDisabled()).toBe(true);
  await textOf(app.find('listitem').filter({ hasText: 'lab.replica.truncation' })).toContain('Lab only');
  await app.fill({ 'min.insync.replicas': 3 });
  await app.submit('Save');

  await app.openTopic('orders', 'Settings');
  await soon(() => app.find('textbox', 'min.insync.replicas').getAttribute('placeholder')).toBe('3');
});

test('an unclean election gives an offline partition a leader', async ({ open }) => {
  const app = await open({ settings: { ...QUICK_FENCING, 'min.insync.replicas': 1 } });
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1, replicationFactor: 2 });
  const [leader, follower] = (await app.partition('orders')).replicas;
  await act(app, follower, 'Stop');
  await textOf(broker(app, follower)).toMatch(/Stopped.*Out/s);
  await act(app, leader, 'Kill');
  await textOf(broker(app, leader)).toContain('Fenced');
  await act(app, follower, 'Start');
  await textOf(broker(app, follower)).toContain('Running');
  await textOf(app.find('group', 'Offline')).toMatch(/1$/);

  await app.openTopic('orders');
  await app.choose('Actions for orders', 'Unclean election…');
  await app.submit('Elect');
  await app.find('img', 'Leader', app.find('listitem').filter({ hasText: `Broker ${follower}` })).waitFor();
});
