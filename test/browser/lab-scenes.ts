import { readFileSync } from 'node:fs';
import type { App } from './app.ts';

export const guide = (app: App) => app.find('complementary', 'Guide');
export const scrubber = (app: App) => app.find('slider', 'Moment');
export const labState = (app: App) => app.call('getState', {}, 'lab');
export const labRow = (app: App, title: string) =>
  app
    .find('main')
    .getByRole('listitem')
    .filter({ has: app.page.getByText(title, { exact: true }) });

export async function openLab(app: App, title: string) {
  await app.go('Labs');
  await labRow(app, title).getByRole('button').first().click();
  await app.find('heading', title, guide(app)).waitFor();
}

/** `opening` is what the user does to get the file dialog. */
export async function chooseFile(
  app: App,
  opening: () => Promise<unknown>,
  name: string,
  content: string | Buffer,
) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), opening()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

export const chooseLabFile = (app: App, name: string, content: string | Buffer) =>
  chooseFile(app, () => app.click('Open a lab file…'), name, content);

export async function download(app: App, saving: () => Promise<unknown>) {
  const [file] = await Promise.all([app.page.waitForEvent('download'), saving()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

/** Changes settings in one part of an incident's set-up, finding each by the filter. */
export async function changeSettings(
  app: App,
  part: string | RegExp,
  settings: Record<string, string | number>,
) {
  await app.find('button', part, guide(app)).first().click();
  for (const [name, value] of Object.entries(settings)) {
    await app.dialog.getByRole('searchbox').fill(name);
    await app.fill({ [name]: value });
  }
  await app.submit('Apply');
}
