import { once } from 'node:events';
import { createServer } from 'node:net';
import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function firstLaunch({ app, shoot }: Studio) {
  await using squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  await app.call('deleteCluster');
  await shoot('welcome');
  await app.find('button', /^Create a cluster/).click();
  await app.fill({ 'First port': squatter.address().port });
  await app.click('Create cluster');
  await app.find('button', /^Use free ports/).waitFor();
  await shoot('cluster-create');
}

export async function frame({ app, shoot, peek }: Studio) {
  const { keyboard } = app.page;
  await startTraffic(app);
  await loseRecords(app);
  await app.call('createCluster', { name: 'staging copy', racks: ['a'], port: 0 });
  await app.call('closeCluster');
  await peek('switcher', app.find('button', /^Clusters/).click());
  await peek('preferences', app.click('Theme and language'));
  await peek('shortcuts', app.click('Keyboard shortcuts'));
  await app.click('Search');
  await shoot('palette');
  await peek('palette-search', app.find('combobox', /^Search/).fill('broker 1'));
  await keyboard.press('Control+b');
  await keyboard.press('Control+`');
  await shoot('rail');
  await keyboard.press('Control+b');
  await app.find('button', /^Clusters/).click();
  await app.find('menuitem', 'Stop the cluster').click();
  await shoot('cluster-stopped');
}

export async function lab({ app, shoot }: Studio) {
  await app.call('openLab', { name: 'acks-one' });
  await app.find('button', /^Clusters/).click();
  await app.find('menuitemradio').last().click();
  await shoot('lab-frame');
}
