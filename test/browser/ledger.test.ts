import { expect } from 'vitest';
import { runProgram } from '../live/support/driver.ts';
import type { App } from './app.ts';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

function kcat(app: App, lines: string[], setting: string) {
  const producer = runProgram([
    'kcat',
    '-b',
    app.served.bootstrap,
    '-P',
    '-t',
    'orders',
    '-K:',
    '-X',
    setting,
  ]);
  producer.write(lines);
  return producer.finish();
}

const stepsOf = (app: App) => textOf(app.find('list', 'Steps'));
const inOrder = (...phrases: string[]) => new RegExp(phrases.join('.*'), 's');

test('what kcat wrote with acks=1 to a leader that is killed is named as lost, also after a restart', async ({
  open,
}) => {
  // However slow the machine, the stalled followers stay in the ISR.
  const app = await open({ settings: { ...QUICK_FENCING, 'replica.lag.time.max.ms': 600_000 } });
  const { served } = app;
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  await kcat(app, ['a:kept', 'b:kept'], 'acks=all');
  const { leader, replicas } = await app.partition('orders');
  for (const id of replicas) if (id !== leader) await served.cli('net', 'stall', id);
  await kcat(app, ['c:doomed', 'd:<b>doomed</b>', 'e:doomed'], 'acks=1');
  await served.cli('broker', 'kill', leader);
  await soon(async () => (await app.partition('orders')).leader).not.toBe(leader);
  await served.cli('net', 'heal');
  await kcat(app, ['f:heir'], 'acks=all');
  await served.cli('broker', 'start', leader);

  const cause = inOrder(
    `broker ${leader} with acks=1 at offsets 2 to 4`,
    'was killed',
    'led from epoch 1',
    'cut them',
  );
  const expectFinding = async () => {
    await soon(() => app.count('Lost')).toBe(3);
    await app.counter('Lost').click();
    await soon(() => app.rows('Records')).toEqual([
      ['2', 'c', 'doomed'],
      ['3', 'd', '<b>doomed</b>'],
      ['4', 'e', 'doomed'],
    ]);
    await textOf(app.find('list', 'Cause')).toMatch(cause);
    await textOf(app.find('note', 'Cure')).toContain('acks=all');
    await app.click('Show the journey of offset 3');
    await stepsOf(app).toMatch(
      inOrder(
        'stalled',
        'Produce, acks=1',
        'Appended at offset 3',
        'Acknowledged',
        'Killed',
        'Leads from epoch 1',
        'Cut from its log',
      ),
    );
    expect(JSON.parse(await served.cli('ledger', '--json')).findings).toMatchObject([
      {
        ...{ verdict: 'lost', topic: 'orders', partition: 0, count: 3, inferred: false },
        ranges: [{ startOffset: 2, endOffset: 5 }],
        cause: expect.stringMatching(cause),
      },
    ]);
  };
  await expectFinding();
  await app.audit();

  await served.stop();
  await textOf(app.find('alert')).toContain('Brokerlab has stopped');
  await served.start();
  await app.page.goto(served.uiUrl);
  await expectFinding();
});

test("kcat's retry is shown as inferred, in either language, until the findings are cleared", async ({
  app,
}) => {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'request.drop', api: 'Produce', lose: 'response' },
  );
  await kcat(app, ['once:sent once'], 'acks=all');
  await soon(() => app.count('Duplicated')).toBe(1);
  await app.counter('Duplicated').click();
  await app.find('heading', '1 record duplicated Inferred').waitFor();
  await textOf(app.find('note', 'Cure')).toContain('enable.idempotence=true');
  await stepsOf(app).toMatch(inOrder('Appended at offset 0', 'Response lost', 'Appended at offset 1'));
  await app.audit();

  await app.setSystemLanguage('zh');
  await textOf(app.find('list', '原因')).toContain('生产者没有收到响应。');
  await app.setSystemLanguage('en');

  await app.click('Clear findings…');
  await app.submit('Clear findings');
  await soon(() => app.count('Duplicated')).toBe(0);
  await app.page.getByText('No record is duplicated').waitFor();
});

test('a healthy record is picked from the recent ones or by its offset, and followed to its commit', async ({
  app,
}) => {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    ...['first', 'second'].map((value) => ({
      type: 'producer.send',
      name: 'writer',
      record: { key: 'k', value },
    })),
  );
  await app.go('Ledger');
  await app.click('Follow a record');
  await app.find('link', /orders-0 @1 .*second/).click();
  await stepsOf(app).toMatch(
    inOrder('murmur2', 'Producer writer to Broker', 'Appended at offset 1', 'Replicated', 'Acknowledged'),
  );

  const consumer = { name: 'reader', group: 'g', topics: ['orders'], commit: 'after-work' };
  await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name: 'reader' });
  await stepsOf(app).toMatch(inOrder('Fetched', 'Consumer reader to Sink g', 'Processed', 'Committed 2'));
  await app.audit();

  const finder = app.find('form', 'Find a record');
  await app.fill({ Offset: 7 }, finder);
  await app.click('Show its journey');
  await textOf(app.find('alert')).toContain('orders-0 has no record at offset 7.');
  await app.fill({ Offset: 0 }, finder);
  await app.page.keyboard.press('Enter');
  await textOf(app.find('article', 'Journey')).toMatch(
    inOrder('No finding', 'first', 'Appended at offset 0'),
  );
});

test("a finding's address turns the list to it, however far down it is", async ({ app }) => {
  const records = Array.from({ length: 130 }, (_, partition) => ({ partition, value: 'twice' }));
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: records.length },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    { type: 'producer.send-all', name: 'writer', records },
    { type: 'consumer.save', consumer: { name: 'reader', group: 'g', topics: ['orders'], workMs: 0 } },
    { type: 'consumer.start', name: 'reader' },
  );
  await soon(async () => (await app.call('getState')).sinks[0]?.rowCount).toBe(records.length);
  await app.run({ type: 'consumer.seek', name: 'reader', to: 'earliest' });
  await soon(() => app.count('Duplicated')).toBe(records.length);

  const [oldest] = await app.call('listFindings');
  await app.page.goto(`${app.served.uiUrl}#at=ledger&at=all&at=${oldest.id}`);
  const chosen = app.find('navigation', 'Findings').locator('[aria-current]');
  await textOf(chosen).toContain(`orders-${oldest.partition}`);
  await soon(async () => (await chosen.boundingBox()).y).toBeLessThan(app.page.viewportSize().height);
  await app.click('Previous page');
  await soon(() => app.find('link', undefined, app.find('navigation', 'Findings')).count()).toBe(100);
});
