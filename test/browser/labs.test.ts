import { expect } from 'vitest';
import type { App } from './app.ts';
import { soon, test, textOf } from './fixture.ts';
import { changeSettings, guide, labState, openLab, scrubber } from './lab-scenes.ts';

const ACKS_ONE = 'Acknowledged, then lost';

const lost = async (app: App) => (await labState(app)).ledger.verdicts.lost;
const moment = (app: App) => soon(() => scrubber(app).getAttribute('aria-valuetext'));

async function watchToEnd(app: App) {
  await openLab(app, ACKS_ONE);
  await app.click('Skip the prediction');
  await app.click('Skip to the end');
  await app.find('button', 'See why').waitFor();
}

test.for(['no cluster', 'the cluster that serve made'])(
  'with %s, a newcomer is three clicks from watching a record get lost',
  async (start, { app }) => {
    if (start === 'no cluster') await app.call('deleteCluster');
    await app.page.evaluate(() => {
      window.clicks = 0;
      addEventListener('click', () => window.clicks++, { capture: true });
    });

    await app.find('button', /^Watch a record get lost/).click();
    await app.find('button', /^They are gone for good/).click();
    await app.click('Play it all');

    await app.find('heading', '5 records lost', app.find('main')).waitFor();
    expect(await app.page.evaluate(() => window.clicks)).toBe(3);
    // A lab's moments count from its start, as on its clock.
    await textOf(app.find('navigation', 'Findings').locator('time')).toMatch(/^\d\d:\d\d$/);
  },
);

test('nothing runs before the prediction, and a wrong one gets its reason', async ({ app }) => {
  await openLab(app, ACKS_ONE);
  const { nowMs } = (await labState(app)).clock;
  await app.find('main').focus();
  await app.page.keyboard.press('Space');
  for (const control of [
    scrubber(app),
    app.find('button', 'Skip to the end'),
    app.find('button', 'To the steps'),
  ])
    expect(await control.isDisabled()).toBe(true);
  await app.audit();
  await app.find('button', /^They come back/).click();
  await app.click('To the steps');
  expect((await labState(app)).clock).toMatchObject({ nowMs, paused: true });

  await app.click('Run step 1');
  await app.find('button', 'Run step 2').waitFor();
  await textOf(guide(app)).toContain('Every broker holds all 3 orders');
  await app.click('Skip to the end');
  await app.click('See why');
  await textOf(app.find('region', 'Your prediction')).toMatch(/Not this time.*A producer retries only/s);
  await app.find('link', '5 records lost', guide(app)).click();
  await app.find('heading', '5 records lost', app.find('main')).waitFor();
  expect((await app.call('getState')).cluster.topics).toEqual([]);
});

test('going ahead stops at a prediction that is still to be made', async ({ app }) => {
  await openLab(app, 'Log end and high watermark');
  await app.click('Skip to the end');
  await app.find('region', 'Your prediction', app.find('list', 'Steps')).waitFor();
  expect((await labState(app)).lab.hasEnded).toBe(false);
  await app.click('Skip the prediction');
  await app.click('Skip to the end');
  await app.find('button', 'See why').waitFor();
});

test('a step about a group shows its members without scrolling', async ({ app }) => {
  await openLab(app, 'More consumers than partitions');
  await soon(() => app.find('main').getByRole('region').first().innerText()).toMatch(/^Members/);
});

test('a fix can choose a transaction where the time of the commit is locked', async ({ app }) => {
  const { title } = (await app.call('listLabs')).find(({ name }) => name === 'transactions');
  await openLab(app, title.en);
  await app.click('Skip the prediction');
  await app.click('Skip to the end');
  await app.find('tab', 'Fix').click();
  await app.click('Consumer pricing');
  const commit = app.find('combobox', 'Commit', app.dialog);
  await soon(() => commit.locator('option').allInnerTexts()).toHaveLength(2);
  await app.fill({ Commit: 'In a transaction' });
  await app.submit('Apply');
  await textOf(app.find('region', 'What differs from the original')).toContain('transactional');
});

test('a fix is made in the forms, refused or graded, and compared with the original', async ({ app }) => {
  await watchToEnd(app);
  await app.find('tab', 'Fix').click();
  await app.click('Consumer shipping');
  expect(await app.find('textbox', 'Group').isDisabled()).toBe(true);
  await app.fill({ 'Sink write': 'Upsert by key' });
  await app.submit('Apply');
  await app.click('Grade the fix');
  await textOf(app.find('region', 'Goals')).toMatch(
    /Missed:\s+No acknowledged order is lost\s+Lost: 5\. Wanted: 0\./,
  );
  await app.click('Undo shipping sink');
  await app.find('button', /^Show hint 1/).click();
  await textOf(guide(app)).toContain('Who decides when an order counts as placed');

  await app.click('Producer checkout');
  await app.find('checkbox', /^Partitioner/).check();
  await app.find('textbox', 'Partitioner code').fill('function partition( {');
  await app.audit();
  await app.click('Apply');
  await textOf(app.find('alert', undefined, app.dialog)).toMatch(/Line 1/);
  await app.click('Cancel');

  await changeSettings(app, 'Producer checkout', { acks: 'all' });
  await textOf(app.find('region', 'What differs from the original').locator('li')).toBe(
    'checkout acks: 1 → all',
  );
  await app.click('Grade the fix');
  await app.click('Compare with the original');
  await soon(() => app.rows('Outcome')).toEqual(
    expect.arrayContaining([
      ['Lost', '5', '0'],
      ['Orders shipped', '3', '8'],
    ]),
  );
  await textOf(app.find('group', 'Run 1')).toContain('5 records lost');
  await textOf(app.find('group', 'Run 3')).toContain('No record was lost');
});

test('the scrubber goes to any moment, by mouse and by keyboard', async ({ app }) => {
  await watchToEnd(app);
  const { width } = await scrubber(app).boundingBox();
  await scrubber(app).click({ position: { x: width / 2, y: 7 } });
  await moment(app).toContain('The leader dies');
  await app.find('button', 'Go on').waitFor();
  await textOf(app.find('main')).toContain('Killed');
  expect(await lost(app)).toBe(0);

  await scrubber(app).press('End');
  await soon(() => lost(app)).toBe(5);
  await app.find('button', 'See why').waitFor();
  await scrubber(app).press('Home');
  await app.find('button', 'Run step 1').waitFor();
  const { clock, lab } = await labState(app);
  await scrubber(app).press('ArrowRight');
  await soon(async () => (await labState(app)).clock.nowMs).toBeCloseTo(
    clock.nowMs + (lab.endMs - lab.startMs) / 50,
  );
  await scrubber(app).press('PageDown');
  await app.find('button', 'Run step 1').waitFor();
  await app.find('heading', 'Stage').waitFor();
});

test('a change at an earlier moment makes another run, and so does another seed', async ({ app }) => {
  await watchToEnd(app);
  await app.find('button', /^The leader dies/).click();
  await app.find('button', 'Run step 3').waitFor();
  await app.page.keyboard.press('Control+k');
  await app.page.keyboard.type('heal');
  await app.page.keyboard.press('Enter');
  await app.click('Run 2');
  await textOf(app.find('menuitemradio', 'Run 2')).toContain('1 action of yours');
  await app.find('menuitem', /^Try another seed/).click();

  await app.click('Run 3');
  await app.find('menuitem', /^Compare two runs/).click();
  await app.fill({ Left: 'Run 2 · 1 action of yours, seed 1', Right: 'Run 3 · As written, seed 2' });
  await textOf(app.find('group', 'Run 2')).toContain('net.heal');
  await textOf(app.find('group', 'Run 3')).toContain('5 records lost');
});
