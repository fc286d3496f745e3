import { expect } from 'vitest';
import { isOpen } from '../../src/shared/labs/setup.ts';
import type { App } from './app.ts';
import { soon, test, textOf } from './fixture.ts';
import { changeSettings, guide, labRow, labState, openLab } from './lab-scenes.ts';

const TRACKS = ['basics', 'producing', 'consuming', 'replication', 'racks', 'storage'];

/** Settings that cure nothing, by the part of a set-up that has them. */
const USELESS = [
  ['topics', 'Topic', 'max.message.bytes'],
  ['producers', 'Producer', 'max.request.size'],
  ['consumers', 'Consumer', 'fetch.max.bytes'],
];

/** Plays the lab behind the page's back for its right answers, and leaves no trace. */
async function answerSheet(app: App, name: string) {
  await app.call('openLab', { name });
  await app.call('seekLab', { step: 1000 });
  for (const { id } of (await labState(app)).lab.questions)
    await app.call('answerQuestion', { id, answer: 0 });
  const { lab } = await labState(app);
  await app.call('closeLab');
  await app.call('resetLabProgress');
  return lab;
}

async function answer(app: App, region, { options, result }, rightly: boolean) {
  const given = result.answer + (rightly ? 0 : 1);
  if (options.length > 0)
    return region
      .getByRole('button')
      .nth(given % options.length)
      .click();
  await app.fill({ 'Your answer': given }, region);
  await app.click('Answer', region);
}

/** Starts each step, and then jumps over the rest of it. Every prediction is wrong. */
async function watchSteps(app: App, { steps }) {
  const items = app.find('list', 'Steps').locator('> li');
  for (const [index, { prediction }] of steps.entries()) {
    const run = app.find('button', `Run step ${index + 1}`);
    await run.waitFor();
    if (prediction) {
      expect(await run.isDisabled()).toBe(true);
      await answer(app, app.find('region', 'Your prediction', items.nth(index)), prediction, false);
    }
    await run.click();
    if (index + 1 < steps.length)
      await items
        .nth(index + 1)
        .getByRole('button')
        .first()
        .click();
    else await app.click('Skip to the end');
    if (prediction) await textOf(items.nth(index)).toContain('Not this time');
  }
}

async function failThenFix(app: App, { fix }) {
  await app.click('Fix it');
  const [useless] = USELESS.flatMap(([part, kind, setting]) =>
    Object.keys(fix.setup[part])
      .filter((name) => isOpen(fix, [part, name, 'settings', setting]))
      .map((name) => ({ button: `${kind} ${name}`, setting })),
  );
  await changeSettings(app, useless.button, { [useless.setting]: 900_000 });
  await app.click('Grade the fix');
  await textOf(guide(app)).toContain('Not yet.');
  await textOf(app.find('region', 'Goals')).toContain('Missed');

  await app.click('Show the solution');
  await app.click('Use the solution');
  await textOf(app.find('region', 'What differs from the original')).not.toContain(useless.setting);
  await app.click('Run and watch');
  await app.find('list', 'Steps').waitFor();
  await app.click('Skip to the end');
  await app.click('Grade the fix');
  await textOf(guide(app)).toContain('Fixed. Every goal is met on 5 seeds.');
}

test.for(TRACKS)('a learner completes a lab of the %s track, after going wrong', async (track, { app }) => {
  const labs = (await app.call('listLabs')).filter((lab) => lab.track === track);
  const { name, title, kind } = labs.find((lab) => lab.kind === 'incident') ?? labs[0];
  const sheet = await answerSheet(app, name);

  await openLab(app, title.en);
  const prediction = app.find('region', 'Your prediction');
  if (sheet.prediction) await answer(app, prediction, sheet.prediction, false);
  await app.click('To the steps');
  await watchSteps(app, sheet);

  await app.click('See why');
  if (sheet.prediction) await textOf(prediction).toContain('Not this time');
  for (const [index, question] of sheet.questions.entries()) {
    const region = app.find('region', `Question ${index + 1}`);
    await answer(app, region, question, true);
    await textOf(region).toContain('That is right.');
  }
  await app.audit();
  if (kind === 'incident') await failThenFix(app, sheet);

  const { answers, attempts } = (await app.call('getLabProgress')).labs[name];
  expect(Object.values(answers).some(({ isRight }) => !isRight)).toBe(true);
  expect(attempts.map(({ passed }) => passed)).toEqual(kind === 'incident' ? [false, true] : []);
  await app.click('Next lab');
  await soon(async () => (await labState(app)).scope.name).not.toBe(name);
  await app.find('tabpanel', 'Predict').waitFor();
  await app.go('Labs');
  await textOf(labRow(app, title.en)).toContain('Completed');
});
