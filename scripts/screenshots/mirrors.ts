import { twoClusters } from '../../test/browser/mirror-scenes.ts';
import type { Studio } from './support/studio.ts';

export async function mirrors({ app, shoot, peek }: Studio) {
  await twoClusters(app);
  await shoot('mirrors-empty');
  await peek(
    'mirrors-compose',
    app.click('Compose file…').then(() => app.dialog.waitFor()),
  );
  await app.click('Copy or push…');
  await app.find('checkbox', 'orders').check();
  await peek('mirrors-copy', app.find('table', 'Preview').waitFor());
  await app.click('New mirror');
  await shoot('mirrors-new');
  await app.submit('Start mirroring');
  await app.find('table', 'Translated offsets').waitFor();
  await shoot('mirrors');
}

export async function notes({ app, shoot }: Studio) {
  const { send } = await twoClusters(app);
  const { id } = (await app.call('getState')).scopes.find(({ name }) => name === 'local');
  const { checkpointId } = await app.call('saveCheckpoint', { name: 'five orders' }, id);
  await app.click('New mirror');
  await app.submit('Start mirroring');
  await send(3);
  await app.find('cell', '8').nth(2).waitFor();
  await app.call('restoreCheckpoint', { checkpointId }, id);
  for (const command of [
    { type: 'topic.create', topic: 'archive', partitions: 1 },
    { type: 'producer.save', producer: { name: 'archivist', topic: 'archive' } },
    { type: 'producer.send', name: 'archivist', record: { value: 'old', timestampMs: 1 } },
  ])
    await app.call('run', command, id);
  for (const note of ['was read again', 'a longer retention.ms']) await app.page.getByText(note).waitFor();
  await shoot('mirrors-notes');
}
