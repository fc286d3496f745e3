import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch } from '../hosts/support.ts';
import { accessibilityFindings } from './accessibility.ts';
import type { App } from './app.ts';
import { soon, test, textOf } from './fixture.ts';
import { openLab } from './lab-scenes.ts';
import {
  chooseFile,
  downloaded,
  dropFile,
  exportReport,
  exportSnapshot,
  fileNamed,
  fromSwitcher,
} from './steps/files.ts';

const send = (value: string) => ({ type: 'producer.send', name: 'p', record: { value } });
const withRecord = (app: App) =>
  app.run(
    { type: 'topic.create', topic: 'calls', partitions: 1 },
    { type: 'producer.save', producer: { name: 'p', topic: 'calls' } },
    send('first'),
  );
const transfers = (app: App) => soon(() => readdirSync(join(app.served.dataDir, 'transfers.brokerlab')));

test('a file of records is previewed, imported through a saved partitioner, and exported as a search', async ({
  app,
}) => {
  const code = 'export const partition = (topic, key) => Number(key.at(-1));';
  await app.run(
    { type: 'topic.create', topic: 'calls', partitions: 3 },
    { type: 'producer.save-function', kind: 'partitioner', name: 'last digit', code },
  );
  await app.openTopic('calls', 'Records');
  await app.click('Import records…');
  await chooseFile(app, fileNamed('calls.csv', 'key;value\n0131;tea\n0132;rice;soap\n'));
  await textOf(app.find('alert')).toContain('Cannot import calls.csv. Line 3: The header has 2 cells');
  await app.setSystemLanguage('zh');
  await chooseFile(app, fileNamed('calls.csv', 'key;value\n1.38E+10;tea\n'));
  await textOf(app.find('alert')).toMatch(
    /^无法导入 calls.csv。第 2 行：键 "1.38E\+10" 是被表格软件舍入过的数字/,
  );
  await app.setSystemLanguage('en');

  await chooseFile(app, fileNamed('calls.csv', 'key;value\n0131;tea\n0132;<b>rice</b>\n0132;=rice\n'));
  await app.fill({ Partitioner: 'Saved function last digit' });
  await soon(() => app.rows('Preview')).toEqual([
    ['2', '0131', 'tea', '1'],
    ['3', '0132', '<b>rice</b>', '2'],
    ['4', '0132', '=rice', '2'],
  ]);
  await app.audit();
  await app.click('Import');
  await app.find('heading', 'Imported 3 records into calls').waitFor();
  await app.submit('Done');
  expect((await app.partition('calls', 2)).highWatermark).toBe(2);

  await app.find('searchbox').fill('rice');
  await app.page.keyboard.press('Enter');
  await app.click('Export records…');
  await app.pick('Format', 'CSV');
  const { name, buffer } = await downloaded(app, () => app.click('Export'));
  expect(name).toBe('calls.csv');
  expect(
    String(buffer)
      .trim()
      .split('\n')
      .map((row) => row.split(',')[1]),
  ).toEqual(['value', '<b>rice</b>', '"""=rice"""']);
  await app.submit('Done');
  await transfers(app).toEqual([]);
});

/** An import of a record for each of two partitions, of which the second has no leader. */
async function startStuckImport(app: App) {
  await app.run({
    type: 'topic.create',
    topic: 'calls',
    partitions: 2,
    replicationFactor: 1,
    settings: { 'min.insync.replicas': '1' },
  });
  await app.openTopic('calls', 'Records');
  await app.click('Import records…');
  await chooseFile(app, fileNamed('calls.csv', 'value,partition\nfirst,0\nsecond,1\n'));
  await app.find('table', 'Preview').waitFor();
  const { leader } = await app.partition('calls', 1);
  await app.run({ type: 'node.act', action: 'stop', nodeId: leader });
  await app.click('Import');
  await soon(async () => (await app.partition('calls', 0)).highWatermark).toBe(1);
}

test.for(['Stop', 'Cancel'])('an import that is ended by %s says how far it got', async (button, { app }) => {
  await startStuckImport(app);
  await app.click(button, app.dialog);
  await textOf(app.find('alert')).toBe('The import stopped with 1 of 2 records acknowledged. Cancelled.');
  expect(await app.dialog.count()).toBe(button === 'Stop' ? 1 : 0);
  expect((await app.partition('calls', 1)).highWatermark).toBe(0);
});

test('a dropped file makes a topic of its name, of which a range can be exported', async ({ app }) => {
  await app.go('Topics');
  await dropFile(app, fileNamed('words.txt', 'a\nb\nc\nd\n'));
  await textOf(app.dialog).toContain('4 records, read as Plain lines');
  await app.click('Import');
  await app.submit('Done');
  await app.openTopic('words', 'Records');
  await app.click('Export records…');
  await app.fill({ 'From offset': 1, 'Through offset': 2 });
  const { buffer } = await downloaded(app, () => app.click('Export'));
  expect(String(buffer).match(/(?<="value":")./g)).toEqual(['b', 'c']);
});

test('an exported snapshot is previewed and imported from the welcome screen, and a cut one is refused', async ({
  app,
}) => {
  await withRecord(app);
  const snapshot = await exportSnapshot(app);
  await app.call('deleteCluster');
  await app.find('button', /^Import a snapshot/).click();
  await app.dialog.waitFor();
  await app.setSystemLanguage('zh');
  await chooseFile(app, fileNamed('cut.zip', snapshot.buffer.subarray(0, 999)));
  await textOf(app.find('alert')).toBe('无法使用快照 cut.zip：文件不完整，缺少 zip 的结尾。');
  await app.setSystemLanguage('en');

  await chooseFile(app, snapshot);
  await textOf(app.dialog).toContain('calls · 1 partition');
  await app.audit();
  await app.click('Import');
  await textOf(app.dialog).toContain('Its producers and consumers are stopped.');
  await app.submit('Done');
  await soon(async () => (await app.partition('calls')).highWatermark).toBe(1);
  await transfers(app).toEqual([]);
});

test('a checkpoint is compared with now and with a file, gone back to, and deleted', async ({ app }) => {
  await withRecord(app);
  await fromSwitcher(app, 'Checkpoints…');
  await app.fill({ Name: 'calm' });
  await app.page.keyboard.press('Enter');
  await app.find('button', 'Go back').waitFor();
  await app.audit();
  await app.run(send('second'));
  await app.click('Compare calm with now');
  await soon(() => app.rows('Differences')).toContainEqual(['High watermark', 'calls-0', '1', '2']);
  await app.audit();
  await app.page.keyboard.press('Escape');
  const later = await exportSnapshot(app);

  await fromSwitcher(app, 'Checkpoints…');
  await app.click('Go back');
  await app.click('Go back', app.find('alertdialog'));
  await soon(() => app.dialog.count()).toBe(0);
  await fromSwitcher(app, 'Compare snapshots…');
  await chooseFile(app, later);
  await soon(() => app.rows('Differences')).toContainEqual(['High watermark', 'calls-0', '2', '1']);
  await app.page.keyboard.press('Escape');

  await fromSwitcher(app, 'Checkpoints…');
  await app.click('Delete calm');
  await app.click('Delete', app.find('alertdialog'));
  await app.page.getByText('No checkpoints yet.').waitFor();
});

test("a lab's moment becomes a report, and a snapshot that can be dropped on the page", async ({
  app,
  browser,
}) => {
  await openLab(app, 'Acknowledged, then lost');
  await app.click('Skip the prediction');
  await app.click('Skip to the end');
  await app.find('button', 'See why').waitFor();
  const page = await browser.newPage();
  await page.setContent(String((await exportReport(app)).buffer));
  await textOf(page.getByRole('article')).toMatch(/^5 records lost in [^]*acks=1[^]*Use acks=all/);
  expect(await accessibilityFindings(page)).toEqual([]);
  await page.close();

  await dropFile(app, await exportSnapshot(app));
  await textOf(app.dialog).toContain('Lost · 5');
  await app.click('Import');
  await app.submit('Done');
  await app.counter('Lost').getByText('5').waitFor();
});

test("brokerlab report shows the cluster, with users' text as text, and asks for nothing", async ({
  app,
  browser,
}) => {
  const name = '</title><img src=x onerror=alert(1)>';
  await withRecord(app);
  await app.call('renameCluster', { name });
  await app.run({ type: 'net.stall', nodeId: 1 }, { type: 'node.act', action: 'stop', nodeId: 2 });
  const path = join(scratch(), 'report.html');
  await app.served.cli('report', path, '--language', 'zh');
  const page = await browser.newPage();
  await page.setContent(readFileSync(path, 'utf8'));
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(name);
  expect(await page.locator('script, img, link, [src], [href]').count()).toBe(0);
  await textOf(page.getByRole('main')).toMatch(
    /Broker 2\s+已停止[^]*calls-0[^]*生效中的故障[^]*min.insync.replicas[^]*时间线/,
  );
  await page.close();
});
