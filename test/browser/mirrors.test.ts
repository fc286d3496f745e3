import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { propertiesOf, readCompose } from '../mirror/compose-file.ts';
import { soon, test, textOf } from './fixture.ts';
import { twoClusters } from './mirror-scenes.ts';

test('a mirror shows its lag and its groups, and goes on after a crash', async ({ app }) => {
  const { send } = await twoClusters(app);
  await app.click('New mirror');
  await app.fill({ Topics: 'orders(', 'offset.lag.max': 0 });
  await app.click('Start mirroring');
  await textOf(app.find('alert')).toContain('not a valid regular expression');
  await app.audit();
  await app.fill({ Topics: 'orders' });
  await app.find('checkbox', /^Commit translated/).check();
  await app.submit('Start mirroring');
  await soon(() => app.rows('Partitions')).toEqual([['orders-0', 'local.orders-0', '5', '5', '5', '0']]);
  await soon(() => app.rows('Translated offsets')).toEqual([['billing', 'orders-0', '3', '3', 'Committed']]);
  await app.audit();

  await app.click('Crash');
  await textOf(app.find('main')).toContain('Crashed');
  await send(2);
  await app.click('Start', app.find('main'));
  await soon(() => app.rows('Partitions')).toEqual([['orders-0', 'local.orders-0', '7', '7', '7', '0']]);
  await app.click('Delete');
  await app.submit('Delete');
  await textOf(app.find('main')).toContain('No mirrors yet');
});

test('a copy is previewed, made once, and then left out; the cluster saves as a Compose file', async ({
  app,
}) => {
  await twoClusters(app);
  await app.click('Copy or push…');
  await app.find('checkbox', 'orders').check();
  await soon(() => app.rows('Preview')).toEqual([['orders', 'New', '1', '1', '5']]);
  await textOf(app.dialog).toContain('orders gets replication.factor=1');
  await app.audit();
  await app.click('Copy', app.dialog);
  await textOf(app.dialog).toMatch(/Copied 5 records in 1 topic\s+Includes the offsets of billing/);
  await app.submit('Done');
  await app.click('Copy or push…');
  await app.find('checkbox', 'orders').check();
  await textOf(app.dialog).toContain('orders is left out: it has records on the target already.');
  await app.submit('Cancel');

  await app.click('Compose file…');
  await app.fill({ 'First port': 29092 });
  await app.audit();
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.submit('Save')]);
  const broker = readCompose(readFileSync(await download.path(), 'utf8')).services['broker-1'];
  expect([broker.ports, propertiesOf(broker)['broker.rack']]).toEqual([['127.0.0.1:29093:9092'], 'b']);
});

test("a lab's step brings its standby cluster into view", async ({ app }) => {
  await app.call('openLab', { name: 'mirror-failover' });
  await app.find('button', /^Clusters/).click();
  await app.find('menuitemradio').nth(1).click();
  await app.go('Topics');
  await app.find('link', 'orders', app.find('main')).waitFor();
  await app.call('seekLab', { step: 2 });
  await app.find('complementary', 'Guide').getByText('Standby', { exact: true }).waitFor();
  await app.go('Topics');
  await app.find('link', 'primary.orders', app.find('main')).waitFor();
});
