import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';
import { chooseFile, chooseLabFile, download, guide, labRow, labState, openLab } from './lab-scenes.ts';

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';
const HOSTILE = `format: 1
kind: tour
title: '${MARKUP}'
summary: '${MARKUP}'
intro: |
  ${MARKUP} [link](javascript:alert(3)) ![picture](picture.png) **bold** {{ '<i>value</i>' }}
predict:
  ask: '${MARKUP}'
  number: brokers.length
steps:
  - { title: '${MARKUP}', say: '${MARKUP}', do: [wait: 1s] }
`;

test('the markup in a lab file stays text, and the lab can be removed again', async ({ app }) => {
  await app.go('Labs');
  await chooseLabFile(app, '<b>.yaml', `\uFEFF${HOSTILE.replaceAll('\n', '\r\n')}`);
  await app.click('Open');
  await app.find('heading', MARKUP, guide(app)).waitFor();
  await textOf(guide(app)).toContain(
    `${MARKUP} [link](javascript:alert(3)) ![picture](picture.png) bold <i>value</i>`,
  );
  expect(await app.find('tabpanel', 'Predict').locator('img, script, a, i').count()).toBe(0);
  await app.fill({ 'Your answer': 3 }, guide(app));
  await app.click('Answer');
  await app.click('Skip to the end');
  await textOf(app.find('list', 'Steps')).toContain(MARKUP);
  await app.click('See why');
  await textOf(guide(app)).toContain('That is right.');

  await app.click('Close the lab');
  await app.click(`Remove ${MARKUP}`);
  await app.submit('Remove');
  await labRow(app, MARKUP).waitFor({ state: 'detached' });
});

test('a file opens as Notepad saves it, or says why not, with the line of its mistake', async ({ app }) => {
  await app.go('Labs');
  const alert = app.find('alert');
  const dataTransfer = await app.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['format: 1\nkind: tuor\ntitle: A slip\n'], 'slip.yaml'));
    return transfer;
  });
  await app.find('heading', 'Labs').dispatchEvent('drop', { dataTransfer });
  await textOf(alert).toMatch(/^slip.yaml could not be opened. Line 2: kind must be/);
  await textOf(alert.locator('mark')).toBe('kind: tuor');

  await chooseLabFile(app, 'wide.txt', Buffer.from(`\uFEFF${HOSTILE}`, 'utf16le'));
  await textOf(app.find('main')).toContain('is now in the list.');
  await chooseLabFile(app, 'latin.yaml', Buffer.from('format: 1\nkind: tour\ntitle: Café\n', 'latin1'));
  await textOf(alert).toContain('Line 3: This is not UTF-8 text.');
  await chooseLabFile(app, 'film.yaml', Buffer.alloc(2_000_000));
  await textOf(alert).toContain('film.yaml could not be opened. It is larger than');
});

test('free play is saved as a lab, which does the same when it is opened', async ({ app }) => {
  await app.call('deleteCluster');
  await app.find('button', /^Take the course/).click();
  await app.click('Free play');
  await app.click('Add broker');
  await app.submit('Start');
  await app.createTopic('orders', 2, 3);
  await app.go('Stage');
  await app.click('Kill', app.find('article', 'Broker 3'));
  await textOf(app.find('region', 'Recorded so far')).toMatch(/topic.create orders.*node.act kill 3/s);
  await app.click('Skip 10 seconds');
  await app.click('Save as a lab…');
  await app.fill({ Title: 'A broker dies' });
  const file = await download(app, () => app.submit('Save the file'));
  expect(file.name).toBe('a-broker-dies.yaml');

  await app.go('Labs');
  await chooseLabFile(app, file.name, file.text);
  await app.click('Open');
  await textOf(app.dialog).toContain('Leave free play?');
  await app.submit('Leave');
  await app.click('Skip to the end');
  await app.find('button', 'See why').waitFor();
  const { brokers, topics } = (await labState(app)).cluster;
  expect(brokers.map(({ state }) => state)).toEqual(['running', 'running', 'running', 'killed']);
  expect(topics.map(({ name }) => name)).toEqual(['orders']);
});

test('a lesson is found by a word in it, and progress leaves and returns as a report', async ({ app }) => {
  const title = 'Log end and high watermark';
  await openLab(app, title);
  await app.call('seekLab', { step: 1000 });
  await app.click('Close the lab');
  await textOf(labRow(app, title)).toContain('Completed');
  await app.fill({ 'Search the labs': 'BUSY network checkout' }, app.page);
  await labRow(app, title).waitFor({ state: 'detached' });
  await labRow(app, 'Acknowledged, then lost').waitFor();
  await app.fill({ 'Search the labs': '' }, app.page);

  const fromMenu = async (item: RegExp) => {
    await app.click('Progress');
    await app.find('menuitem', item).click();
  };
  await fromMenu(/^Set your name/);
  await app.dialog.getByRole('textbox').fill('学员 7');
  await app.submit('Save');
  const report = await download(app, () => fromMenu(/^Export a report/));
  expect(report.name).toBe('brokerlab-progress-学员 7.html');

  await fromMenu(/^Reset progress/);
  await app.submit('Reset');
  await textOf(labRow(app, title)).toContain('Not begun');
  await chooseFile(app, () => fromMenu(/^Import a report/), report.name, report.text);
  await textOf(labRow(app, title)).toContain('Completed');
  await soon(() => app.find('region', 'Progress').innerText()).toMatch(/学员 7\s+1 of \d+ labs completed/);
});
