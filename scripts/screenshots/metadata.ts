import { setTimeout as sleep } from 'node:timers/promises';
import { startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function tree({ app, shoot }: Studio) {
  await startTraffic(app);
  await app.go('Metadata');
  await app.find('treeitem', /^billing Stable/).waitFor();
  await app.click('Mark as seen');
  await app.run(
    { type: 'node.act', action: 'kill', nodeId: 2 },
    { type: 'topic.delete', topic: 'payments' },
    { type: 'topic.create', topic: 'refunds', replicationFactor: 2 },
  );
  await app.find('treeitem', /^2 fenced/).waitFor();
  await app.find('treeitem', /^calls /).click();
  await app.page.keyboard.press('ArrowDown');
  await shoot('metadata');
}

export async function terminal({ app, shoot, peek }: Studio) {
  await app.find('tab', 'Terminal').click();
  const prompt = app.find('textbox', 'Command');
  await prompt.waitFor();
  await shoot('terminal-empty');
  await prompt.fill('bin/kafka-topics.sh --zookeeper localhost:2181 --create --topic orders --partitions 2');
  await prompt.press('Enter');
  await app.page.getByText('Created topic orders.').waitFor();
  await prompt.fill('kafka-console-');
  await prompt.press('Tab');
  await shoot('terminal');
  await app.click('Connect');
  await peek('connect', app.pick('Program', 'Consumer'));
}

export async function groups({ app, shoot, peek }: Studio) {
  await startTraffic(app);
  await app.go('Consumers');
  await sleep(7000);
  const consumer = { name: 'billing-3', group: 'billing', topics: ['calls'] };
  await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name: consumer.name });
  await app.find('button', /billing-3 joined Eager/).waitFor();
  await app.find('region', 'Rebalances').scrollIntoViewIfNeeded();
  await shoot('group-rebalances');
  await app.click('Reset offsets');
  await peek('group-reset', app.pick('Reset to', 'Time'));
}
