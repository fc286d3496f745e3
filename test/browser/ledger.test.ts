import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

test('a record acknowledged with acks=1 and lost is named with its cause, also after a restart', async ({
  open,
}) => {
  // However slowly the test clicks, the stalled followers stay in the ISR.
  const app = await open({ settings: { ...QUICK_FENCING, 'replica.lag.time.max.ms': 600_000 } });
  await app.createTopic('orders', 1, 3);
  await app.createProducer('orders');
  await app.send('kept', 'replicated');
  await app.find('link', 'partition 0 at offset 0').waitFor();
  await app.pick('acks', '1');

  const { leader, replicas } = await app.partition('orders');
  const followers = replicas.filter((id) => id !== leader);
  await app.go('Cluster');
  for (const id of followers) await app.choose(`Actions for broker ${id}`, 'Stall replication');
  await app.go('Producers');
  await app.send('doomed', 'on the leader alone');
  await app.find('link', 'partition 0 at offset 1').waitFor();
  await app.go('Cluster');
  await app.click('Kill', app.find('article', `Broker ${leader}`));
  await app.click('Heal network');
  await app
    .find('rowheader', 'orders-0 Leader', app.find('article', new RegExp(`Broker [${followers.join('')}]`)))
    .waitFor();
  await app.click(`Start broker ${leader}`);

  const expectFinding = async () => {
    await soon(() => app.count('Lost')).toBe(1);
    await app.counter('Lost').click();
    await soon(() => app.rows('Records')).toEqual([['1', 'doomed', 'on the leader alone']]);
    await textOf(app.find('list', 'Cause')).toMatch(
      new RegExp(`broker ${leader} with acks=1.*was killed`, 's'),
    );
    await textOf(app.find('note', 'Cure')).toContain('acks=all');
  };
  await expectFinding();

  await app.served.stop();
  await textOf(app.find('alert')).toContain('Brokerlab has stopped');
  await app.served.start();
  await app.page.goto(app.served.uiUrl);
  await expectFinding();
  await app.go('Producers');
  await app.find('radio', '1').and(app.page.locator(':checked')).waitFor();
  await app.openTopic('orders', 'Records');
  await soon(async () => (await app.rows('Records of orders-0')).map(([, , key]) => key)).toEqual(['kept']);
});

test('a dropped response stores a record twice, since acks=1 turns idempotence off', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  await app.createProducer('orders');
  await app.click('Settings');
  await app.fill({ acks: 1 });
  await soon(() => app.find('combobox', 'enable.idempotence').inputValue()).toBe('false');
  await app.submit('Save');
  await app.choose('Actions for writer', 'Drop or fail a request…');
  await app.submit('Set the fault');

  await app.send('once', 'sent once');
  await app.find('link', 'partition 0 at offset 1').waitFor();
  await soon(() => app.count('Duplicated')).toBe(1);
  await app.counter('Duplicated').click();
  await textOf(app.find('note', 'Cure')).toContain('enable.idempotence=true');
});
