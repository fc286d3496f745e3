import { startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function experiments({ app, shoot, peek }: Studio) {
  await app.go('Consumers');
  await shoot('consumers-empty');
  const crashed = app.find('status', 'State').getByText('Crashed');
  await app.find('button', /^A first loss/).click();
  await app.find('button', 'Disarm').waitFor();
  await shoot('consumers-armed');
  await app.click('Start');
  await crashed.waitFor();
  await shoot('consumers-crashed');
  await app.click('Restart');

  await app.choose('Stage an experiment', 'A first duplicate');
  await app.find('button', 'Disarm').waitFor();
  await app.click('Start');
  await crashed.waitFor();
  await app.click('Restart');
  await app.find('status', 'Committed').getByText('10').waitFor();
  await shoot('consumers');
  await peek('consumer-new', app.click('New consumer'));
}

export async function group({ app, shoot }: Studio) {
  await startTraffic(app);
  await app.go('Consumers');
  await shoot('consumers-group');
}
