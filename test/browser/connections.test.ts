import { expect } from 'vitest';
import { serve } from '../support/serve.ts';
import { soon, test, textOf } from './fixture.ts';

async function connectTo(app, bootstrap: string) {
  await app.find('button', /^Clusters/).click();
  await app.find('menuitem', 'Connect to a real cluster…').click();
  await app.fill({ Name: 'staging', 'Bootstrap servers': bootstrap });
  await app.click('Test', app.dialog);
  await textOf(app.dialog).toContain('The cluster has 3 brokers.');
  await app.audit();
  await app.submit('Save and connect');
}

test('a real cluster is browsed read-only, changed once unlocked, and offers no faults', async ({ app }) => {
  await using real = await serve();
  const servers = ['--bootstrap-server', real.bootstrap];
  await real.cli('topics', ...servers, '--create', '--topic', 'orders', '--partitions', 1);
  await connectTo(app, real.bootstrap);
  const ribbon = app.find('region', 'Real cluster');
  await textOf(ribbon).toMatch(/Real cluster: staging\s+Read-only/);
  await textOf(app.find('navigation', 'Screens')).toMatch(
    /^Topics\s+Producers\s+Consumers\s+Mirrors\s+Labs$/,
  );

  await app.find('link', 'orders').click();
  await app.click('Produce');
  await app.submit('Create producer');
  await app.click('Send');
  await textOf(app.find('alert')).toContain('This connection is read-only.');
  await app.click('Unlock', ribbon);
  await app.submit('Unlock');
  await textOf(ribbon).toContain('changes are real');
  await app.click('Send');
  await soon(() => real.cli('get-offsets', ...servers, '--topic', 'orders')).toBe('orders:0:1\n');

  await app.go('Topics');
  await app.find('link', 'orders').click();
  await app.find('link', 'Records').click();
  await soon(() => app.find('table').locator('tbody tr').count()).toBe(1);
  expect(await app.find('link', 'Files').count()).toBe(0);
  await app.click('Search');
  await textOf(app.dialog).toContain('Topics');
  await app.find('combobox', /^Search/, app.dialog).fill('crash');
  await soon(() => app.find('option', undefined, app.dialog).count()).toBe(0);
  await app.page.keyboard.press('Escape');

  await real.kill();
  await textOf(app.find('alert')).toContain('This is how the cluster was at');
});
