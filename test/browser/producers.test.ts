import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';

const keysOf = async (app, name) => (await app.rows(`Records of ${name}`)).map(([, , key]) => key);

test('phone numbers are routed by prefix, and each is found in its partition', async ({ app }) => {
  await app.createTopic('calls', 3, 3);
  await app.createProducer('calls');
  await app.pick('Partitioner', 'Your own');
  await app.choose('Templates', 'Phone prefix');
  await textOf(app.find('list', 'Preview')).toMatch(
    /135\d+\s+partition 0\s+138\d+\s+partition 1\s+130\d+\s+partition 2/,
  );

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

test('a record keeps the partition, timestamp and headers that it was given', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'calls', partitions: 3 });
  await app.createProducer('calls');
  await app.click('Header');
  // A row that is left blank is no header.
  await app.click('Header');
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
  await textOf(app.dialog).toContain('(1700000000123)');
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
