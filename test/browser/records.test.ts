import { expect } from 'vitest';
import type { App } from './app.ts';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

const send = (record: object) => ({ type: 'producer.send', name: 'p', record });
const column = async (app: App, table: string, index: number) =>
  (await app.rows(table)).map((row) => row[index]);

function createOrders(app: App, { partitions = 1, topic = {}, producer = {} } = {}) {
  return app.run(
    { type: 'topic.create', topic: 'orders', partitions, settings: topic },
    { type: 'producer.save', producer: { name: 'p', topic: 'orders', settings: producer } },
  );
}

async function stream(app: App, count: number, more = {}) {
  await app.run({ type: 'producer.start', name: 'p', stream: { count, recordsPerSecond: 5000, ...more } });
  await soon(async () => (await app.call('getState')).producers[0]).toMatchObject({
    state: 'idle',
    pending: 0,
  });
}

async function enter(app: App, role: 'textbox' | 'searchbox', name: string, text: string) {
  await app.find(role, name).fill(text);
  await app.page.keyboard.press('Enter');
}

async function holdQuestions(app: App, pattern: RegExp, until: Promise<unknown>) {
  await app.page.routeWebSocket(/api$/, (page) => {
    const engine = page.connectToServer();
    page.onMessage(async (question) => {
      if (pattern.test(String(question))) await until;
      engine.send(question);
    });
  });
  await app.page.reload();
}

test('the browser pages, seeks, and follows without moving under the reader', async ({ app }) => {
  await createOrders(app);
  await stream(app, 250);
  await app.openTopic('orders', 'Records');
  const ends = async () =>
    (await column(app, 'Records of orders-0', 0)).filter((_, at, all) => at === 0 || at === all.length - 1);

  await soon(ends).toEqual(['0', '99']);
  await app.click('Later');
  await soon(ends).toEqual(['100', '199']);
  await enter(app, 'textbox', 'Go to offset', '240');
  await soon(ends).toEqual(['240', '249']);
  await app.click('Earlier');
  await soon(ends).toEqual(['140', '239']);

  await app.click('Follow');
  await app.run(send({ value: 'late' }));
  await soon(ends).toEqual(['250', '151']);
  await app.find('button', '245').hover();
  const timestampMs = Date.now() + 60_000;
  await app.run(send({ value: 'later' }), send({ value: 'latest', timestampMs }));
  await app.find('button', 'Show 2 new records').waitFor();
  expect(await ends()).toEqual(['250', '151']);
  await app.page.mouse.move(0, 0);
  await soon(ends).toEqual(['252', '153']);

  // A pointer that only rests on the table does not hold back a page that is asked for.
  await app.find('button', '245').hover();
  await app.find('button', 'Earlier').press('Enter');
  await soon(ends).toEqual(['152', '53']);

  await enter(app, 'textbox', 'Go to time', new Date(timestampMs).toISOString());
  await soon(ends).toEqual(['252']);
});

test('a search of all partitions stops at many matches, says what it covered, and goes on, paused or not', async ({
  app,
}) => {
  await createOrders(app, { partitions: 3 });
  await stream(app, 1500, { key: 'k{{n}}' });
  await app.openTopic('orders', 'Records');
  await app.click('Pause');
  await enter(app, 'searchbox', 'Search', 'RECORD');
  await textOf(app.find('status', 'Search')).toMatch(
    /^Stopped at 66% .* 1,000 matches .* has not been searched/,
  );
  await app.click('Search on');
  await textOf(app.find('status', 'Search')).toMatch(/^1,500 matches in all 1,500 records/);
  await app.audit();
  await app.click('Whole field');
  await enter(app, 'searchbox', 'Search', 'k77');
  await soon(() => column(app, 'Matches in orders', 4)).toEqual(['record 77']);
});

test('Stop ends a search after the step in hand, and it goes on from there', async ({ app }) => {
  await createOrders(app);
  await stream(app, 60, { value: 'x'.repeat(100_000) });
  // The first step is held on its way to the engine, or the search would be over before the click.
  const held = Promise.withResolvers();
  await holdQuestions(app, /searchRecords/, held.promise);
  await app.openTopic('orders', 'Records');
  await enter(app, 'searchbox', 'Search', 'absent');
  await app.click('Stop');
  held.resolve();
  await textOf(app.find('status', 'Search')).toMatch(/^Stopped at [1-9]\d% .* has not been searched/);
  await app.click('Search on');
  await textOf(app.find('status', 'Search')).toMatch(/^0 matches in all 60 records/);
});

test('a record shows as JSON, text or hex, whole on request, and is sent again', async ({ app }) => {
  await createOrders(app);
  await app.run(send({ value: '{"id":9007199254740993}' }), send({ value: `${'x'.repeat(70_000)}END` }));
  await app.openTopic('orders', 'Records');
  const value = app.find('region', 'Value');
  await app.click('0', app.find('table', 'Records of orders-0'));
  await textOf(value).toContain('{\n  "id": 9007199254740993\n}');
  await app.pick('Show as', 'Text');
  await textOf(value).toContain('{"id":9007199254740993}');
  await app.pick('Show as', 'Hex');
  await textOf(value).toContain('000000  7b 22 69 64');
  await app.audit();
  await app.click('Send again');
  await app.find('status', undefined, app.dialog).waitFor();
  await app.page.keyboard.press('Escape');
  await soon(async () => (await column(app, 'Records of orders-0', 3))[2]).toBe('{"id":9007199254740993}');

  await app.click('1', app.find('table', 'Records of orders-0'));
  await app.click('Show all 68.4 KiB');
  await soon(() => value.textContent()).toMatch(/xEND$/);
  await app.click('Journey');
  await soon(() => app.page.url()).toMatch(/journeys&at=orders&at=0&at=1/);
});

test('transactions are marked, counted and decoded, and the files lead to an offset', async ({ app }) => {
  await createOrders(app, { topic: { 'index.interval.bytes': '1' }, producer: { 'transactional.id': 'x' } });
  await stream(app, 6, { commitEvery: 2, abortEvery: 2 });
  await app.openTopic('orders', 'Records');
  const kinds = async () =>
    (await column(app, 'Records of orders-0', 3)).map((text) => text.split(' ')[0]).join(' ');
  await soon(kinds).toBe('record record Commit Aborted Aborted Abort record record Commit');
  await app.page.getByText('4 records', { exact: true }).waitFor();

  await app.click('7');
  await app.click('Find in the files');
  const walk = app.find('region', 'How a fetch finds offset 7');
  await app.click('Next step');
  await textOf(walk.locator('[aria-current]')).toBe('It is in 00000000000000000000.log.');
  await app.click('Show all steps');
  await textOf(walk.locator('[aria-current]')).toMatch(/^Found/);
  await app.click('Close the walk');
  await soon(() => column(app, 'Batches', 8)).toContain('Abort marker');
  await app.audit();
  const positions = await column(app, 'Batches', 2);
  await app.pick('File of the segment', 'Offset index');
  await soon(() => column(app, 'Offset index', 3)).toEqual(positions.slice(1));

  await app.openTopic('__transaction_state', 'Records');
  await textOf(app.find('table', 'Records of __transaction_state')).toContain('{"state":"PrepareAbort"');
});

test('a count that fails says so, and comes back with the next change', async ({ app }) => {
  await createOrders(app);
  let method = 'countNothing';
  await app.page.routeWebSocket(/api$/, (page) => {
    const engine = page.connectToServer();
    page.onMessage((question) => engine.send(String(question).replace('countRecords', method)));
  });
  await app.page.reload();
  await app.go('Topics');
  const count = app.find('table', 'Topics').getByText('Not counted');
  expect(await count.getAttribute('title')).toContain('no method countNothing');
  method = 'countRecords';
  await app.run(send({ value: 'first' }));
  await textOf(app.find('table', 'Topics').getByTitle(/^What a read_committed/)).toBe('1');
});

test("a partition's strips never show the log of the one chosen before", async ({ app }) => {
  await createOrders(app, { partitions: 2 });
  await app.run(send({ value: 'first', partition: 0 }));
  const held = Promise.withResolvers();
  await holdQuestions(app, /describeReplicas.*"partition":1/, held.promise);
  await app.openTopic('orders');
  await soon(() => app.find('toolbar', /^Offsets on/).count()).toBe(3);
  await app.pick('Partition', '1');
  await app.find('region', 'Replicas of orders-1').waitFor();
  expect(await app.find('toolbar', /^Offsets on/).count()).toBe(0);
  held.resolve();
  await textOf(app.find('region', 'Replicas of orders-1')).toContain('Empty');
});

test('the strips show what a dead leader alone held, and what a crash would skip', async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await createOrders(app, { producer: { acks: '1' } });
  await stream(app, 5000);
  const watermarks = async () => (await app.partition('orders')).logs.map((log) => log.highWatermark);
  await soon(watermarks).toEqual([5000, 5000, 5000]);
  const { leader, replicas } = await app.partition('orders');
  await app.run(
    ...replicas.slice(1).map((nodeId) => ({ type: 'net.stall', nodeId })),
    send({ value: 'doomed' }),
    { type: 'node.act', action: 'kill', nodeId: leader },
    { type: 'net.heal' },
  );
  await app.openTopic('orders');
  const strip = app.find('toolbar', `Offsets on broker ${leader}`);
  await strip.getByTitle('Offset 5,000 · Not in the leader’s history').click();
  await textOf(app.find('region', 'Value')).toContain('doomed');
  await app.page.keyboard.press('Escape');
  await strip.getByTitle(/^Unfold/).press('Enter');
  await app
    .find('button', /^2[45]\d\d$/, strip)
    .first()
    .waitFor();

  const settings = { 'auto.offset.reset': 'earliest', 'max.poll.records': '10' };
  const consumer = {
    name: 'c',
    group: 'g',
    topics: ['orders'],
    commit: 'before-work',
    workMs: 60_000,
    settings,
  };
  await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name: 'c' });
  await textOf(app.find('group', 'Group g')).toMatch(/A crash now skips these[^]*skips offsets 0–9\./);
  await textOf(app.find('status', 'Committed')).toBe('10');
});
