import type { Studio } from './support/studio.ts';

export async function course({ app, shoot, peek }: Studio) {
  await app.call('deleteCluster');
  await app.find('heading', 'Welcome to Brokerlab').waitFor();
  await shoot('labs-welcome');
  await app.go('Labs');
  await app.find('button', 'Start').waitFor();
  await shoot('labs-course');
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.click('Open a lab file…')]);
  const buffer = Buffer.from('format: 1\nkind: tuor\ntitle: A slip\n');
  await chooser.setFiles({ name: 'slip.yaml', mimeType: 'text/yaml', buffer });
  await app.find('alert').waitFor();
  await peek('labs-mistake', app.click('Progress'));
}

export async function incident({ app, shoot, peek }: Studio) {
  await app.go('Labs');
  await app.find('button', /^Acknowledged, then lost/).click();
  const guess = app.find('button', /^They come back/);
  await guess.waitFor();
  await shoot('labs-predict');
  await guess.click();
  await app.click('To the steps');
  for (const step of [1, 2, 3]) await app.click(`Run step ${step}`);
  await app.find('button', 'Run step 4').waitFor();
  await shoot('lab');
  await app.click('Skip to the end');
  await app.click('See why');
  await shoot('labs-explain');

  await app.click('Fix it');
  await app.click('Topic orders');
  await app.fill({ 'min.insync.replicas': 3 });
  await app.submit('Apply');
  await app.click('Grade the fix');
  await app.click('Show hint 1 of 2');
  await shoot('labs-failed');
  await app.click('Consumer shipping');
  await peek('labs-consumer', app.dialog.waitFor());
  await app.click('Producer checkout');
  await app.fill({ acks: 'all' });
  await app.find('checkbox', /^Partitioner/).check();
  await shoot('labs-producer');
  await app.submit('Apply');
  await app.click('Grade the fix');
  await app.click('Show the solution');
  await app.find('button', 'Next lab').waitFor();
  await shoot('labs-passed');
  await app.click('Compare with the original');
  await peek('labs-compare', app.find('table', 'Outcome').waitFor());
}

export async function freePlay({ app, shoot }: Studio) {
  await app.go('Labs');
  await app.click('Free play');
  await app.submit('Start');
  await app.call('run', { type: 'topic.create', topic: 'orders' }, 'lab');
  await app.click('Skip 10 seconds');
  await app.call('run', { type: 'node.act', action: 'kill', nodeId: 1 }, 'lab');
  await app.click('Skip 10 seconds');
  await shoot('labs-free-play');
}
