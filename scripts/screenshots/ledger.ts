import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function loss({ app, shoot }: Studio) {
  await app.go('Ledger');
  await shoot('ledger-empty');
  await app.run({ type: 'topic.create', topic: 'payments', partitions: 2 });
  const nodeId = await loseRecords(app);
  await app.run({ type: 'node.act', action: 'start', nodeId });
  await app.find('list', 'Steps').getByText('Cut from its log').waitFor();
  await shoot('ledger');
  await app.find('list', 'Steps').getByText('Cut from its log').scrollIntoViewIfNeeded();
  await shoot('ledger-journey');
}

export async function journeys({ app, shoot }: Studio) {
  await startTraffic(app);
  await app.go('Ledger');
  await app.find('link', 'Journeys').click();
  await app.find('region', 'Recent records').getByRole('link').nth(3).click();
  await app.find('list', 'Steps').getByText('Committed').waitFor();
  await shoot('journey');

  await app.run(
    { type: 'producer.save', producer: { name: 'checkout', topic: 'calls', settings: { acks: '1' } } },
    { type: 'request.drop', api: 'Produce', lose: 'response', clientId: 'checkout' },
    { type: 'producer.send', name: 'checkout', record: { key: '13900000001', value: '{"cents": 1250}' } },
  );
  await app.counter('Duplicated').click();
  await app.find('list', 'Steps').getByText('Response lost').scrollIntoViewIfNeeded();
  await shoot('ledger-retry');
}

export async function crash({ app, shoot }: Studio) {
  const settings = { 'auto.offset.reset': 'earliest' };
  const consumer = {
    name: 'mailer',
    group: 'receipts',
    topics: ['orders'],
    commit: 'before-work',
    workMs: 60_000,
    settings,
  };
  const send = (value: string) => ({ type: 'producer.send', name: 'shop', record: { value } });
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'shop', topic: 'orders' } },
    ...['{"order": 1}', '{"order": 2}'].map(send),
    { type: 'consumer.save', consumer },
    { type: 'consumer.start', name: 'mailer' },
  );
  await app.go('Ledger');
  await app.find('link', 'Journeys').click();
  await app.find('region', 'Recent records').getByRole('link').first().click();
  await app.find('list', 'Steps').getByText('Committed').waitFor();
  await app.run({ type: 'consumer.crash', name: 'mailer' });
  await app.find('list', 'Steps').getByText('Crashed').waitFor();
  await shoot('journey-skipped');
}
