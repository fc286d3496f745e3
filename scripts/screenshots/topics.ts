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
