import { expect } from 'vitest';
import { QUICK_FENCING, soon, test, textOf } from './fixture.ts';

async function openTerminal(app) {
  await app.find('tab', 'Terminal').click();
  const type = async (field: 'Command' | 'Input', text: string) => {
    await app.find('textbox', field).fill(text);
    await app.page.keyboard.press('Enter');
  };
  return { type, output: app.find('log', 'Terminal output'), prompt: app.find('textbox', 'Command') };
}

test('the tree marks in words what changed, and is walked by keyboard', async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await app.run({ type: 'topic.create', topic: 'wide', partitions: 300, replicationFactor: 1 });
  await app.run({ type: 'topic.create', topic: 'old', partitions: 1 });
  await app.go('Metadata');
  const item = (name: RegExp) => app.find('treeitem', name);
  await item(/^2 unfenced .* \d s of session left$/).waitFor();

  await app.go('Topics');
  await app.run({ type: 'topic.delete', topic: 'old' }, { type: 'node.act', action: 'kill', nodeId: 2 });
  await app.go('Metadata');
  await item(/^2 fenced .* no session Changed$/).waitFor();
  await item(/^old id=.* Gone$/).waitFor();
  await item(/^old \(.*New$/)
    .or(item(/^admin 1 change$/))
    .waitFor();

  await item(/^wide .* 100 changes$/).click();
  for (const key of ['ArrowRight', 'PageDown', 'PageDown', 'PageDown']) await app.page.keyboard.press(key);
  const detail = app.find('region', 'Selected node');
  await textOf(detail).toMatch(
    /^\/brokers\/topics\/wide\/partitions\/45\n[^]*ZooKeeper[^]*\/state[^]*KRaft[^]*PartitionRecord/,
  );
  expect(await app.find('treeitem').count()).toBeLessThan(60);
  await app.audit();
  for (const key of ['ArrowLeft', 'ArrowLeft']) await app.page.keyboard.press(key);
  await soon(() => item(/^wide /).getAttribute('aria-expanded')).toBe('false');

  await app.pick('Show', 'Changes');
  await soon(() => item(/^controller /).count()).toBe(0);
  await app.click('Mark as seen');
  await app.page.getByText('Nothing has changed').waitFor();
});

test("an old tutorial's line runs beside today's spelling, with completion and history", async ({ app }) => {
  const { type, output, prompt } = await openTerminal(app);
  const line = '$ bin/kafka-topics.sh –zookeeper localhost:2181 \\\n --create --topic “orders”';
  await type('Command', line);
  await textOf(output).toContain(
    `kafka-topics.sh --bootstrap-server ${app.served.bootstrap} --create --topic orders`,
  );
  await textOf(output).toContain('Created topic orders.');

  await prompt.press('ArrowUp');
  expect(await prompt.inputValue()).toBe(line);
  await prompt.press('Control+c');
  for (const begun of ['kafka-t', '--desc', '--topic o']) {
    await prompt.pressSequentially(begun);
    await prompt.press('Tab');
  }
  expect(await prompt.inputValue()).toBe('kafka-topics.sh --describe --topic orders ');
  await prompt.press('Enter');
  await textOf(output).toContain('PartitionCount: 1');

  await type('Command', 'ls');
  await app.setSystemLanguage('zh');
  await textOf(app.find('log', '终端输出')).toMatch(
    /这是旧版写法（--zookeeper）[^]*Created topic orders\.[^]*这里没有 ls 这个命令/,
  );
});

test('a console producer and a console consumer talk across tabs, in plain text', async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'chat' });
  const { type, output, prompt } = await openTerminal(app);
  const flags = `--bootstrap-server ${app.served.bootstrap} --topic chat`;
  await type('Command', `kafka-console-consumer.sh ${flags} --from-beginning`);
  await app.find('button', 'console-consumer').waitFor();
  await app.click('New tab');
  await type('Command', `kafka-console-producer.sh ${flags}`);
  await type('Input', '<img src=x>');
  await app.page.keyboard.press('Control+c');
  await app.find('button', 'Tab 2').waitFor();

  await app.click('console-consumer');
  await textOf(output).toContain('<img src=x>');
  await prompt.press('Control+c');
  await textOf(output).toContain('Processed a total of 1 messages');
  await type('Command', 'clear');
  await textOf(output).toBe('');
});

test("Connect gives a program with this cluster's addresses, and quotes what was typed", async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'audit' }, { type: 'topic.create', topic: 'orders' });
  await app.click('Connect');
  await app.pick('Client', 'Python');
  await app.pick('Program', 'Consumer');
  await app.fill({ Topic: 'orders', Group: 'say "hi"' });
  await app.click('Copy Code');
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  for (const part of [`"${app.served.bootstrap}"`, '["orders"]', String.raw`"say \"hi\""`])
    expect(copied).toContain(part);
});
