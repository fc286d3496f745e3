import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';

const QUICK_CONSUMER = {
  'auto.offset.reset': 'earliest',
  'session.timeout.ms': '2000',
  'heartbeat.interval.ms': '200',
};
const SHORT_SESSIONS = { settings: { 'group.min.session.timeout.ms': 1000 } };
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** One partition of ten records, read from `earliest` in one poll by a consumer that crashes after the fifth. */
async function crashAfterFifth(app, { commit, shape = 'Plain loop', fields = {} }) {
  await app.createTopic('orders', 1, 3);
  await app.createProducer('orders');
  await app.stream(10);

  await app.openTopic('orders');
  await app.click('Consume');
  await app.fill({ Commit: commit, Shape: shape, ...QUICK_CONSUMER, ...fields });
  await app.submit('Create consumer');

  await crash(app, 'after the work on', 5);
}

/** The same topic, set up behind the page's back, with the consumer's screen open. */
async function withTenRecords(app, consumer) {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    ...range(1, 11).map((number) => ({
      type: 'producer.send',
      name: 'writer',
      record: { value: `record ${number}` },
    })),
    {
      type: 'consumer.save',
      consumer: {
        name: 'reader',
        group: 'readers',
        topics: ['orders'],
        settings: QUICK_CONSUMER,
        ...consumer,
      },
    },
  );
  await app.go('Consumers');
}

async function crash(app, point, atRecord) {
  await app.fill({ 'Crash point': point, 'Crash at record': atRecord }, app.page);
  await app.click('Arm');
  await app.find('button', 'Disarm').waitFor();
  await app.find('button', /^(Start|Restart)$/).click();
  await app.find('button', 'Arm').waitFor();
  await textOf(app.find('status', 'State')).toBe('Crashed');
}

async function restart(app) {
  await app.click('Restart');
  await textOf(app.find('status', 'State')).toBe('Running');
  await soon(() => marks(app)).toEqual({ fetched: '10', processed: '10', committed: '10' });
}

async function marks(app) {
  const [fetched, processed, committed] = await Promise.all(
    ['Fetched', 'Processed', 'Committed'].map((name) => app.find('status', name).innerText()),
  );
  return { fetched, processed, committed };
}

/** Oldest first. */
async function sink(app) {
  const rows = (await app.rows('Sink rows')).toReversed();
  const offsets = (some) => some.map(([, offset]) => Number(offset));
  return {
    offsets: offsets(rows),
    duplicates: offsets(rows.filter((cells) => cells.at(-1).endsWith('Duplicate'))),
  };
}

async function expectLedger(app, counts, verdict, offsets) {
  for (const [title, count] of Object.entries(counts)) await soon(() => app.count(title)).toBe(count);
  await app.counter(verdict).click();
  await soon(async () => (await app.rows('Records')).map(([offset, , value]) => [offset, value])).toEqual(
    offsets.map((offset) => [String(offset), `record ${offset + 1}`]),
  );
}

test('a crash after a commit before the work skips the rest of the batch', async ({ open }) => {
  const app = await open(SHORT_SESSIONS);
  await crashAfterFifth(app, { commit: 'Before work' });
  await soon(() => marks(app)).toEqual({ fetched: '10', processed: '5', committed: '10' });

  await restart(app);
  await soon(() => sink(app)).toEqual({ offsets: range(0, 5), duplicates: [] });
  await expectLedger(app, { Processed: 5, Skipped: 5, Duplicated: 0, Lost: 0 }, 'Skipped', range(5, 10));
  await textOf(app.find('list', 'Cause')).toMatch(/before the work.*crashed/s);
  await textOf(app.find('note', 'Cure')).toContain('commit after the work');
});

test('a crash before a commit after the work repeats the start of the batch', async ({ open }) => {
  const app = await open(SHORT_SESSIONS);
  await crashAfterFifth(app, { commit: 'After work' });
  await soon(() => marks(app)).toEqual({ fetched: '10', processed: '5', committed: '–' });

  await restart(app);
  await soon(() => sink(app)).toEqual({
    offsets: [...range(0, 5), ...range(0, 10)],
    duplicates: range(0, 5),
  });
  await expectLedger(app, { Processed: 15, Duplicated: 5, Skipped: 0, Lost: 0 }, 'Duplicated', range(0, 5));
  await textOf(app.find('note', 'Cure')).toContain('idempotent');

  await app.go('Consumers');
  await app.choose('Actions for the sink', 'Clear…');
  await app.submit('Clear');
  await textOf(app.find('region', 'Sink')).toContain('Nothing processed yet');
  await soon(() => app.count('Duplicated')).toBe(0);
});

test('auto commit loses what a worker queue still holds', async ({ open }) => {
  const app = await open(SHORT_SESSIONS);
  const fields = { 'Work on a record (ms)': 400, 'auto.commit.interval.ms': 100 };
  await crashAfterFifth(app, { commit: 'Auto, in poll', shape: 'Worker queue', fields });

  await restart(app);
  await soon(() => sink(app)).toEqual({ offsets: range(0, 5), duplicates: [] });
  await expectLedger(app, { Processed: 5, Skipped: 5, Duplicated: 0 }, 'Skipped', range(5, 10));
  await textOf(app.find('list', 'Cause')).toContain('auto-committed');
});

test('a staged experiment waits to be started, and then says what its group is waiting for', async ({
  app,
}) => {
  await app.go('Consumers');
  await app.find('button', /^A first loss/).click();
  await app.find('button', 'Disarm').waitFor();
  expect(await app.count('Processed')).toBe(0);
  // Long enough that the slowest machine sees the wait.
  await app.choose('Actions for reader', 'Settings…');
  await app.fill({ 'session.timeout.ms': 300_000 });
  await app.submit('Save');

  await app.click('Start');
  await textOf(app.find('timer', 'Waiting')).toContain('until its session ends');
  await textOf(app.find('table', 'Members')).toContain('Dead, still a member');
  await textOf(app.find('region', 'Offsets')).toMatch(/5 skipped.*offsets 5–9/s);
});

test('a crash strikes before the work or after the commit, and the page says what a restart repeats', async ({
  open,
}) => {
  const app = await open(SHORT_SESSIONS);
  await withTenRecords(app, {
    commit: 'after-work',
    settings: { ...QUICK_CONSUMER, 'max.poll.records': '4' },
  });
  await crash(app, 'before the work on', 7);
  await soon(() => marks(app)).toEqual({ fetched: '8', processed: '6', committed: '4' });
  await textOf(app.find('region', 'Offsets')).toContain('a restart repeats offsets 4–5.');

  await crash(app, 'after the commit of', 1);
  await soon(() => marks(app)).toEqual({ fetched: '8', processed: '8', committed: '8' });
  await soon(() => sink(app)).toEqual({ offsets: [...range(0, 6), ...range(4, 8)], duplicates: [4, 5] });
  await textOf(app.find('region', 'Offsets')).not.toContain('repeats');
});

test('Stop gives back what Crash now skips, and the finding stays with its own topic', async ({ open }) => {
  const app = await open(SHORT_SESSIONS);
  const offsets = app.find('region', 'Offsets');
  await withTenRecords(app, { commit: 'before-work', workMs: 600_000 });
  await app.click('Start');
  await textOf(offsets).toContain('a crash skips offsets 0–9.');
  await app.click('Stop');
  await textOf(app.find('status', 'State')).toBe('Stopped');
  await textOf(app.find('status', 'Committed')).toBe('0');
  expect(await app.count('Skipped')).toBe(0);

  await app.click('Start');
  await textOf(offsets).toContain('a crash skips offsets 0–9.');
  await app.click('Crash now');
  await textOf(offsets).toContain('10 skipped');
  await textOf(offsets).not.toContain('a crash skips');

  await app.run({ type: 'topic.delete', topic: 'orders' }, { type: 'topic.create', topic: 'orders' });
  await textOf(offsets).toMatch(/^(?!.*skipped).*orders-0/s);
  expect(await app.count('Skipped')).toBe(10);
  await app.choose('Actions for the sink', 'Clear…');
  await app.submit('Clear');
  await soon(() => app.count('Skipped')).toBe(0);
});

test("a consumer's dropped commit is made again, and its sink outlives it", async ({ app }) => {
  await withTenRecords(app, { commit: 'after-work', settings: { 'auto.offset.reset': 'earliest' } });
  const faults = app.find('region', 'Active faults').getByRole('listitem');
  await app.choose('Actions for reader', 'Drop or fail a request…');
  await app.pick('Effect', 'Drop the request');
  await app.submit('Set the fault');
  await textOf(faults).toBe('Drop 1 OffsetCommit request of reader');
  await app.click('Start');
  await textOf(app.find('status', 'Committed')).toBe('10');
  await textOf(faults).toBe('');

  await app.choose('Actions for reader', 'Delete…');
  await app.submit('Delete');
  await app.find('article', 'Consumer reader').waitFor({ state: 'detached' });
  await soon(() => sink(app)).toEqual({ offsets: range(0, 10), duplicates: [] });
});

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
