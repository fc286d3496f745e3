import {
  chooseFile,
  exportReport,
  exportSnapshot,
  fileNamed,
  fromSwitcher,
} from '../../test/browser/steps/files.ts';
import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

/** Recent, since a topic in use refuses records that its retention would delete. */
const DAY = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
const CALLS = `Yesterday's calls
Key;Value;Timestamp
013800138000;"{""seconds"": 61, ""plan"": ""prepaid""}";${DAY}T14:30:00Z
013912345678;"{""seconds"": 7, ""plan"": ""contract""}";${DAY}T14:31:10Z
;no caller id;${DAY}T14:32:45Z`;

export async function records({ app, peek }: Studio) {
  await startTraffic(app);
  await app.openTopic('calls', 'Records');
  await peek('records-export', app.click('Export records…'));
  await app.click('Import records…');
  await chooseFile(app, fileNamed('calls.csv', CALLS));
  await peek('records-import', app.find('table', 'Preview').waitFor());
}

export async function snapshots({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await app.call('saveCheckpoint', { name: 'Before the crash' });
  const dead = await loseRecords(app);
  await app.run({ type: 'net.stall', nodeId: (dead + 1) % 3 });
  await fromSwitcher(app, 'Checkpoints…');
  await shoot('checkpoints');
  await peek('snapshot-diff', app.click('Compare Before the crash with now'));
  const snapshot = await exportSnapshot(app);
  await fromSwitcher(app, 'Import a snapshot…');
  await chooseFile(app, snapshot);
  await peek('snapshot-import', app.dialog.getByText('calls · 3 partitions').waitFor());

  const report = String((await exportReport(app)).buffer);
  await app.page.goto('about:blank');
  await app.page.setContent(report);
  await shoot('report');
  await app.find('heading', 'Settings').evaluate((heading) => heading.scrollIntoView());
  await shoot('report-end');
}
