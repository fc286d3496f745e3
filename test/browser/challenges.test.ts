import { expect } from 'vitest';
import { startProgram } from '../labs/challenger.ts';
import { test } from './fixture.ts';
import { guide, labRow, openLab } from './lab-scenes.ts';

const TITLE = 'A producer that repeats nothing';

test('a learner fails a challenge with its starter, and passes with its solution', async ({
  app,
  onTestFinished,
}) => {
  const shows = (text: string | RegExp) => guide(app).getByText(text).first().waitFor({ timeout: 40_000 });
  const runShownProgram = async () => {
    const code = await app.find('group', 'The Node program').innerText();
    startProgram({ onTestFinished }, [process.execPath], 'payments.mjs', code);
  };
  await openLab(app, TITLE);
  await shows('Waiting for your program.');
  const address = await app.find('group', 'Bootstrap servers').innerText();
  await guide(app).getByText('Node', { exact: true }).click();
  await app.audit();

  await runShownProgram();
  await shows('Not yet.');
  await shows(/^Missed: No payment is there twice/);
  await app.find('link', '1 record duplicated', guide(app)).waitFor();
  await app.audit();

  await app.click('Try again');
  await shows('Waiting for your program.');
  expect(await app.find('group', 'Bootstrap servers').innerText()).toBe(address);
  await app.find('tab', 'Hints').click();
  await app.click('Show the solution');
  await runShownProgram();
  await shows('Your program met every goal.');

  await app.go('Labs');
  await labRow(app, TITLE).getByText('Completed').waitFor();
});
