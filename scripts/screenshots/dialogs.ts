import { dropFile, fileNamed, fromSwitcher } from '../../test/browser/steps/files.ts';
import { startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

/** The small dialogs that no scene of their own feature comes by. */
export async function ofCluster({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await peek('cluster-rename', fromSwitcher(app, 'Rename the cluster…'));
  await peek('snapshot-export', fromSwitcher(app, 'Export a snapshot…'));
  await peek('consumer-arm', app.choose('Actions for billing-1', 'Plan a crash…'));

  await app.call('saveCheckpoint', { name: 'Before the crash' });
  await fromSwitcher(app, 'Checkpoints…');
  await app.click('Go back');
  await shoot('checkpoint-restore');
  await app.click('Cancel');
  await app.click('Close');

  await dropFile(app, fileNamed('words.txt', 'a\nb\n'));
  await app.find('table', 'Preview').waitFor();
  await app.click('Import');
  await peek('done', app.find('button', 'Done').waitFor());

  await app.openTopic('payments');
  await peek('records-delete', app.choose('Actions for partition 0', 'Delete records…'));

  await app.go('Producers');
  await app.pick('Partitioner', 'Your own');
  await app.choose('Saved', 'Save as…');
  await app.fill({ Name: 'by region' });
  await shoot('function-save');
  await app.submit('Save');
  await peek('function-delete', app.choose('Saved', 'Delete a saved function…'));
}

export async function ofLabs({ app, shoot, peek }: Studio) {
  await app.go('Labs');
  await peek('labs-learner', app.choose('Progress', 'Set your name…'));
  await app.click('Free play');
  await shoot('labs-free-play-start');
  await app.submit('Start');
  await app.call('run', { type: 'topic.create', topic: 'orders' }, 'lab');
  await peek('labs-save', app.click('Save as a lab…'));
}
