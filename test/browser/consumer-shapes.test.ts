import { expect } from 'vitest';
import { marks, range, sink, withTenRecords } from './consumer-scenes.ts';
import { soon, test, textOf } from './fixture.ts';

const currentLine = (app) => textOf(app.find('list', 'Code of reader').locator('[aria-current]'));

test('the sliders act on a running consumer, whose code shows where it is', async ({ app }) => {
  await withTenRecords(app, {
    workMs: 200_000,
    settings: { 'auto.offset.reset': 'earliest', 'auto.commit.interval.ms': '600000' },
  });
  await app.click('Start');
  await currentLine(app).toContain('process(record)');
  const [{ memberId }] = (await app.call('getState')).consumers;
  await textOf(app.find('group', 'Reads')).toContain(
    `orders-0 from broker ${(await app.partition('orders')).leader}`,
  );

  await app.find('slider', 'Work time').press('Home');
  await currentLine(app).toContain('consumer.poll');
  await soon(() => marks(app)).toEqual({ fetched: '10', processed: '10', committed: '–' });
  await app.find('slider', 'Commit interval').press('Home');
  await textOf(app.find('status', 'Committed')).toBe('10');
  expect((await app.call('getState')).consumers[0].memberId).toBe(memberId);

  await app.choose('Actions for reader', 'Seek…');
  await app.pick('To', 'An offset');
  await app.fill({ Offset: 8 });
  await app.audit();
  await app.submit('Seek');
  await soon(() => sink(app)).toEqual({ offsets: [...range(0, 10), 8, 9], duplicates: [8, 9] });
});

test('a loop waits for a sink that is down, and a stored offset absorbs a replay', async ({ app }) => {
  const stat = (name) => textOf(app.find('group', name, app.find('region', 'Sink')));
  await withTenRecords(app, { settings: { 'auto.offset.reset': 'earliest' } });
  await app.fill({ 'Sink write': 'Store the offset' }, app.page);
  await app.click('Take down');
  await app.click('Start');
  await currentLine(app).toContain('retryUntilUp');
  await app.audit();
  await app.click('Bring back');
  await textOf(app.find('region', 'Sink')).toContain('orders-0 → 10');

  await app.run({ type: 'consumer.seek', name: 'reader', to: 7 });
  await stat('Absorbed').toMatch(/\b3$/);
  await soon(() => sink(app)).toEqual({ offsets: range(0, 10), duplicates: [] });
  await app.pick('Show', 'All writes');
  await soon(() => app.rows('Sink rows')).toHaveLength(13);
  expect(await app.count('Duplicated')).toBe(0);
});

test('the form makes a transactional job on two topics, which can be copied', async ({ app }) => {
  await withTenRecords(app, {
    topics: ['shouted'],
    settings: { 'auto.offset.reset': 'earliest', 'isolation.level': 'read_committed' },
  });
  await app.run(
    { type: 'topic.create', topic: 'shouted' },
    { type: 'topic.create', topic: 'returns' },
    { type: 'consumer.start', name: 'reader' },
  );
  await app.click('New consumer');
  await app.fill({
    Shape: 'Consume, transform, produce',
    Commit: 'In a transaction',
    'Output topic': 'shouted',
  });
  await app.fill({ Membership: 'Static', Name: 'job', Assignment: 'KIP-848, range' });
  for (const box of ['orders', 'returns', 'Transform each record with code'])
    await app.find('checkbox', box).check();
  await app.find('textbox', 'Transform').waitFor();
  await app.audit();
  await app.submit('Create consumer');
  await app.click('Start');
  await textOf(app.find('list', 'Code of job')).toContain('sendOffsetsToTransaction');
  await app.choose('Actions for job', 'Add another like this');
  await app.find('article', 'Consumer job-2').waitFor();
  expect((await app.call('getState')).consumers[2].spec).toMatchObject({
    topics: ['orders', 'returns'],
    settings: {
      'group.protocol': 'consumer',
      'group.remote.assignor': 'range',
      'group.instance.id': 'job-2',
    },
  });

  await app.find('link', 'readers', app.find('navigation', 'Groups')).click();
  await soon(async () => (await app.rows('Sink rows')).map((cells) => cells.at(-1)).reverse()).toEqual(
    range(1, 11).map((number) => `RECORD ${number}`),
  );
});

test("a transform's code is not lost to a slip in the form or on the card", async ({ app }) => {
  const output = { topic: 'out', transform: 'function transform(mine) { return mine; }' };
  await withTenRecords(app, { shape: 'consume-transform-produce', output });
  await app.choose('Actions for reader', 'Settings…');
  await app.find('checkbox', 'Transform each record with code').uncheck();
  await app.find('checkbox', 'Transform each record with code').check();
  await textOf(app.find('textbox', 'Transform')).toBe(output.transform);
  await app.submit('Save');

  const saved = async () => (await app.call('getState')).consumers[0].spec;
  await app.fill({ Shape: 'Plain loop' }, app.page);
  await textOf(app.dialog).toContain('Delete the transform of reader?');
  expect((await saved()).output).toMatchObject(output);
  await app.submit('Delete');
  expect((await saved()).shape).toBe('plain-loop');
});

test('a low-level consumer steps through a change of leader', async ({ app }) => {
  await withTenRecords(app, {
    shape: 'low-level',
    settings: { 'auto.offset.reset': 'earliest', 'max.poll.records': '6' },
  });
  for (const step of ['Find the leader', 'Build the request', 'Fetch']) await app.click(step);
  await textOf(app.find('group', 'Fetch response')).toContain('"value": "record 6"');
  await app.click('Build the request');
  await textOf(app.find('group', 'Fetch request')).toContain('"fetchOffset": 6');

  await app.run({ type: 'node.act', action: 'stop', nodeId: (await app.partition('orders')).leader });
  await app.click('Fetch');
  await textOf(app.find('list', 'Steps taken')).toContain('NETWORK_EXCEPTION');
  await app.click('Handle a leader change');
  await textOf(app.find('group', 'Leader')).toContain(`Broker ${(await app.partition('orders')).leader}`);
  for (const step of ['Build the request', 'Fetch']) await app.click(step);
  await textOf(app.find('group', 'Next offset')).toMatch(/\b10$/);
});
