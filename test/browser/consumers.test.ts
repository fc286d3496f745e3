import { expect } from 'vitest';
import { marks, QUICK_CONSUMER, range, sink, withTenRecords } from './consumer-scenes.ts';
import { soon, test, textOf } from './fixture.ts';

const SHORT_SESSIONS = { settings: { 'group.min.session.timeout.ms': 1000 } };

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

test('a crashed consumer says what its group is waiting for', async ({ app }) => {
  // A session long enough that the slowest machine sees the wait.
  const settings = { 'auto.offset.reset': 'earliest', 'session.timeout.ms': '300000' };
  await withTenRecords(app, { commit: 'before-work', settings });
  await crash(app, 'after the work on', 5);
  await textOf(app.find('timer', 'Waiting')).toContain('until its session ends');
  await textOf(app.find('table', 'Members')).toContain('Dead, still a member');
  await textOf(app.find('region', 'Offsets')).toMatch(/5 records skipped.*offsets 5–9/s);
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
  await textOf(offsets).toContain('10 records skipped');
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
