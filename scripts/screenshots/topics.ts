import { setTimeout as sleep } from 'node:timers/promises';
import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function topics({ app, shoot, peek }: Studio) {
  await app.go('Topics');
  await shoot('topics-empty');
  await startTraffic(app);
  await app.go('Topics');
  await shoot('topics');
  await peek('topic-new', app.click('New topic'));
  await app.openTopic('calls', 'Records');
  await shoot('topic-records');
  await peek('record', app.click('3'));
  await app.openTopic('payments', 'Settings');
  await app.fill({ 'retention.ms': 3_600_000, 'min.insync.replicas': 0 }, app.page);
  await shoot('topic-settings');
  await peek('topic-add-partitions', app.choose('Actions for payments', 'Add partitions…'));
  await peek('topic-replication', app.choose('Actions for payments', 'Change replication factor…'));
}

export async function partitions({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await loseRecords(app);
  await app.openTopic('payments');
  await shoot('topic-partitions');
  await peek('topic-reassign', app.choose('Actions for partition 0', 'Reassign…'));
}

const ORDER = '{"order": 90071992547409{{n}}, "sku": "{{pick:tea|rice|soap}}", "tags": ["gift", "express"]}';

async function stream(app, name: string, more: object) {
  await app.run({ type: 'producer.start', name, stream: { recordsPerSecond: 1000, ...more } });
  const producer = async () => (await app.call('getState')).producers.find(({ spec }) => spec.name === name);
  while ((await producer()).state !== 'idle') await sleep(100);
}

export async function strips({ app, shoot }: Studio) {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'shop', topic: 'orders' } },
  );
  await stream(app, 'shop', { count: 12_345, recordsPerSecond: 10_000 });
  const consumer = { name: 'packer', group: 'packing', topics: ['orders'], workMs: 20, commit: 'after-work' };
  await app.run(
    {
      type: 'consumer.save',
      consumer: { ...consumer, settings: { 'auto.offset.reset': 'earliest', 'max.poll.records': '100' } },
    },
    { type: 'consumer.start', name: 'packer' },
  );
  await app.openTopic('orders');
  await app.page.getByText('A crash now repeats these').waitFor();
  await app.click('Pause');
  await shoot('topic-strips-long');
}

export async function records({ app, shoot, peek }: Studio) {
  const settings = { 'transactional.id': 'shop', 'batch.size': '300' };
  await app.run(
    {
      type: 'topic.create',
      topic: 'orders',
      partitions: 1,
      settings: { 'segment.bytes': '10000', 'index.interval.bytes': '300' },
    },
    { type: 'producer.save', producer: { name: 'shop', topic: 'orders', settings } },
  );
  const headers = [{ key: 'source', value: 'web' }];
  await stream(app, 'shop', {
    key: 'customer-{{random:40}}',
    value: ORDER,
    headers,
    count: 200,
    commitEvery: 4,
    abortEvery: 3,
  });
  await app.openTopic('orders');
  await shoot('topic-strips-transactions');
  await app.openTopic('orders', 'Records');
  await shoot('topic-records-transactions');
  await app.click('2');
  await shoot('record-json');
  await peek('record-hex', app.pick('Show as', 'Hex'));
  await app.find('searchbox', 'Search').fill('soap');
  await app.page.keyboard.press('Enter');
  await shoot('topic-search');
  await app.openTopic('orders', 'Files');
  await shoot('topic-files');
  await app.find('textbox', 'Find an offset').fill('143');
  await app.page.keyboard.press('Enter');
  await app.click('Show all steps');
  await shoot('topic-walk');
  await app.click('Close the walk');
  await app.pick('File of the segment', 'Offset index');
  await shoot('topic-index');
  await app.openTopic('__transaction_state', 'Records');
  await shoot('topic-internal');
}
