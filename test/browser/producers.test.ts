import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';

const keysOf = async (app, name) => (await app.rows(`Records of ${name}`)).map(([, , key]) => key);

test('phone numbers are routed by prefix, and each is found in its partition', async ({ app }) => {
  await app.createTopic('calls', 3, 3);
  await app.createProducer('calls');
  await app.pick('Partitioner', 'Your own');
  await soon(async () => (await app.rows('Preview')).map(([, , partition]) => partition)).toEqual([
    '0',
    '1',
    '2',
    '0',
    '0',
  ]);

  const sends = [
    ['13500000001', 0, 0],
    ['13800000002', 1, 0],
    ['13000000003', 2, 0],
    ['18600000004', 0, 1],
  ];
  for (const [key, partition, offset] of sends) {
    await app.send(key, 'ring');
    await app.find('link', `partition ${partition} at offset ${offset}`).waitFor();
  }
  await app.find('checkbox', 'No key').check();
  await app.click('Send');
  await app.find('link', 'partition 0 at offset 2').waitFor();

  await app.openTopic('calls', 'Records');
  for (const [partition, keys] of [
    ['13500000001', '18600000004', 'null'],
    ['13800000002'],
    ['13000000003'],
  ].entries()) {
    await app.pick('Partition', String(partition));
    await soon(() => keysOf(app, `calls-${partition}`)).toEqual(keys);
  }
});

test('a partitioner that fails is shown at its line, and nothing is sent', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 3 });
  await app.createProducer('calls');
  await app.pick('Partitioner', 'Your own');
  const editor = app.find('textbox', 'Partitioner code');
  const faults = [
    ['  return 1 +* 2;', /unexpected/i],
    ['  throw new Error("no route");', /no route/],
    ['  while (true) {}', /loop never end/],
    ['  return 7;', /7/],
  ];

  for (const [line, reason] of faults) {
    await app.typeCode(`function partition(topic, key) {\n  const unused = 0;\n${line}\n}`);
    await textOf(editor.getByRole('alert')).toMatch(reason);
    await textOf(editor.getByRole('alert')).toMatch(/^Line 3: /);
    await textOf(editor.locator('.failed')).toBe(line);

    await app.send('13500000001', 'ring');
    await textOf(app.find('region', 'Send').getByRole('alert')).toMatch(reason);
  }

  // Only the record after the cure reaches a log.
  await app.typeCode('function partition() { return 2; }');
  await app.send('13500000001', 'ring');
  await app.find('link', 'partition 2 at offset 0').waitFor();
  await soon(async () => (await app.partition('calls', 2)).highWatermark).toBe(1);
  for (const index of [0, 1]) expect((await app.partition('calls', index)).highWatermark).toBe(0);
  await textOf(editor.getByRole('alert')).toBe('');

  // As from another tab.
  const partitioner = 'function partition() { return 1; }';
  await app.run({ type: 'producer.save', producer: { name: 'writer', topic: 'calls', partitioner } });
  await textOf(editor).toBe(partitioner);
});

test('a send from the menu goes through the code on screen, and a key outlasts "No key"', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 3 });
  await app.createProducer('calls');
  await app.pick('Partitioner', 'Your own');
  await app.typeCode('function partition(topic, key) { return key === "kept" ? 2 : 1; }');
  await app.fill({ Key: 'kept' }, app.find('region', 'Send'));
  await app.find('checkbox', 'No key').check();
  await app.find('checkbox', 'No key').uncheck();
  await app.choose('Actions for writer', 'Send one record');
  await textOf(app.find('link', /^partition \d at/)).toBe('partition 2 at offset 0');
});

test('a record keeps the partition, timestamp and headers that it was given', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 3 });
  await app.createProducer('calls');
  await app.click('Header');
  // A row that is left blank is no header.
  await app.click('Header');
  await app.find('textbox', 'Name of header 2').and(app.page.locator(':focus')).waitFor();
  const fields = {
    Partition: 2,
    'Timestamp (ms)': 1_700_000_000_123,
    'Name of header 1': 'trace',
    'Value of header 1': 'abc',
  };
  await app.fill(fields, app.page);
  await app.send('k', 'v');
  await app.find('link', 'partition 2 at offset 0').click();

  await app.click('0', app.find('table', 'Records of calls-2'));
  await textOf(app.dialog).toMatch(/In milliseconds\s+1700000000123/);
  await textOf(app.find('region', 'Header trace')).toContain('abc');
  expect(await app.find('region', /^Header/).count()).toBe(1);
});

test('a refused change of acks is explained, and the control shows what still holds', async ({ app }) => {
  const producer = { name: 'writer', topic: 'calls', settings: { 'enable.idempotence': 'true' } };
  await app.run({ type: 'topic.create', topic: 'calls' }, { type: 'producer.save', producer });
  await app.go('Producers');
  await app.pick('acks', '1');
  await textOf(app.find('alert')).toContain('needs acks=all');
  expect(await app.find('radio', 'all').isChecked()).toBe(true);
});

test('a record waits behind a cut link, and arrives once that is healed', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 1 });
  await app.createProducer('calls');
  await app.send('k', 'before');
  await app.find('link', 'partition 0 at offset 0').waitFor();
  await app.choose('Actions for writer', 'Cut or delay a link…');
  await app.fill({ To: `Broker ${(await app.partition('calls')).leader}` });
  await app.submit('Cut the link');

  await app.send('k', 'after');
  await textOf(app.find('region', 'Send')).toContain('Waiting for a broker');
  expect((await app.partition('calls')).highWatermark).toBe(1);
  await app.click('Heal network');
  await app.find('link', 'partition 0 at offset 1').waitFor();
});

test('the form says where a key goes, also while the producer has yet to hear of new partitions', async ({
  app,
}) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 15 });
  await app.createProducer('calls');
  const form = app.find('region', 'Send');
  await textOf(form).toContain('Goes to any partition');
  await app.fill({ Key: 'TT0124' }, form);
  await textOf(form).toContain('Goes to partition 10. librdkafka would choose 9.');

  await app.fill({ 'Sample keys, one a line': 'TT0124\nTT0124', 'Partitions to add': 2 }, app.page);
  await textOf(app.find('region', 'Partitioner')).toContain('Partition 10 gets the most: 100%');
  await textOf(app.find('region', 'Partitioner')).toContain('Adding 2 partitions moves 1 of 1 key.');
  const [[key, times, own, java, librdkafka, grown]] = await app.rows('Preview');
  expect([key, times, own, java, librdkafka]).toEqual(['TT0124', '2', '10', '10', '9']);

  await app.click('Send');
  await app.find('link', 'partition 10 at offset 0').waitFor();
  await app.run({ type: 'topic.add-partitions', topic: 'calls', partitions: 17 });
  await textOf(form).toContain('Goes to partition 10 for now: it knows of 15 partitions');
  await app.click('Send');
  await app.find('link', 'partition 10 at offset 1').waitFor();
  // A changed producer is a new process.
  await app.pick('acks', '1');
  await textOf(form).toContain(`Goes to partition ${grown.replace('moves ', '')}.`);
});

test('a function is completed, saved by name, loaded again and deleted', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 3 });
  await app.createProducer('calls');
  await app.pick('Partitioner', 'Your own');
  const editor = app.find('textbox', 'Partitioner code');
  await app.typeCode('(topic, key, value, cluster) => -1 + cluster');
  await app.page.keyboard.type('.partitionC');
  await app.find('option', /^partitionCountForTopic/).click();
  const code = '(topic, key, value, cluster) => -1 + cluster.partitionCountForTopic(topic)';
  await textOf(editor).toBe(code);

  await app.choose('Templates', 'Region table');
  await textOf(app.dialog).toContain('neither a template nor saved');
  await app.submit('Cancel');
  await app.choose('Saved', 'Save as…');
  await app.fill({ Name: 'last' });
  await app.audit();
  await app.submit('Save');
  await app.page.reload();
  await app.choose('Templates', 'Region table');
  await soon(async () => (await app.rows('Preview'))[0]?.[0]).toMatch(/^(north|east|south|west):\d+$/);
  await app.choose('Saved', 'last');
  await textOf(editor).toBe(code);
  await app.send('k', 'v');
  await app.find('link', 'partition 2 at offset 0').waitFor();

  await app.choose('Saved', 'Delete a saved function…');
  await app.submit('Delete');
  expect(await app.call('listFunctions')).toEqual([]);
});

test('a record is followed through an interceptor, a serializer and a lingering batch', async ({ app }) => {
  const producer = {
    name: 'writer',
    topic: 'calls',
    settings: { 'linger.ms': '100000', 'batch.size': '200' },
  };
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 1 }, { type: 'producer.save', producer });
  await app.go('Producers');
  await app.fill({ Value: 'a' }, app.find('region', 'Send'));
  await app.openStage('Interceptors');
  await app.click('Add interceptor');
  await app.typeCode(
    'function onSend(record) {\n  record.value += "b";\n  console.log("saw", record.value);\n  return record;\n}',
    'Interceptor 1',
  );
  await soon(async () => (await app.rows('The record in the send form'))[1]).toEqual([
    'Value',
    '"a"',
    '"ab"',
  ]);
  await textOf(app.find('group', 'Console of the preview')).toBe('saw ab');
  await app.audit();

  await app.openStage('Serializers');
  await app.pick('Value serializer', 'Your own');
  await textOf(app.find('table', 'The record in the send form')).toContain('00 00 00 02 61 62 (6 B)');
  await app.click('Send');
  const trace = app.find('list', 'Last record');
  await textOf(trace).toMatch(/Changed\s+null \+ 6 B\s+Partition 0, sticky\s+Waits in a batch/);
  await app.openStage('Accumulator');
  await textOf(app.find('table', 'Batches')).toContain('open 1 record');
  await app.audit();

  // Too large for the open batch, so both leave.
  await app.send('k', 'x'.repeat(300));
  await textOf(trace).toMatch(/Broker \d\s+Offset 1/);
  await app.openStage('Sender');
  await soon(async () => (await app.rows('Requests by broker'))[0]?.at(-1)).toBe('2');
  await app.audit();
  await app.openStage('Outcomes');
  await textOf(app.find('list', 'Acknowledged records by partition')).toMatch(/^0\s+2$/);
  await app.find('link', 'Journey').click();
  await textOf(app.find('main')).toContain('calls-0');
});

test('a generator is previewed as it is edited, and its stream sends that', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 1 });
  await app.createProducer('calls');
  await app.pick('What to send', 'Stream');
  const [form, preview] = [app.find('region', 'Send'), app.find('group', 'The first records')];
  await app.choose('Examples', 'Order events');
  await textOf(preview).toMatch(/^order-1\s+ordered.*shipped.*returned.*order-2/s);
  await app.fill({ Value: '{{sequence}}' }, form);
  await textOf(preview).toContain('{{sequence}} is no placeholder');
  await app.fill({ Value: '<>' }, form);
  await app.page.keyboard.press('ArrowLeft');
  await app.choose('Insert a placeholder: Value', '{{key}}');
  await textOf(preview).toContain('<order-2>');
  await app.stream(4);
  await app.openTopic('calls', 'Records');
  await soon(() => keysOf(app, 'calls-0')).toEqual(['order-1', 'order-1', 'order-1', 'order-2']);
});

test('transactions are run by hand, and a fenced producer is told who fenced it', async ({ app }) => {
  const settings = { 'transactional.id': 'billing' };
  await app.run(
    { type: 'topic.create', topic: 'calls', partitions: 1 },
    ...['old', 'new'].map((name) => ({
      type: 'producer.save',
      producer: { name, topic: 'calls', settings },
    })),
  );
  await app.go('Producers');
  const bar = app.find('region', 'Transaction');
  for (const end of ['Commit', 'Abort', undefined]) {
    await app.click('Begin transaction');
    await textOf(bar).toContain('0 sent in it');
    await app.send('k', 'v');
    await textOf(bar).toContain('1 sent in it');
    if (end) await app.click(end);
  }
  await textOf(bar).toContain('1 committed, 1 aborted');

  await app.run({ type: 'producer.begin', name: 'new' });
  await textOf(bar).toContain('new has taken this transactional id');
  await app.click('Commit');
  await textOf(bar).toContain('Fenced');
  await app.setSystemLanguage('zh');
  await app.audit();
  await app.click('重启并开启事务');
  await textOf(app.find('region', '事务')).toContain('进行中');
});
