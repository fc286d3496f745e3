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
