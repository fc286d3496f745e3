import { readFileSync } from 'node:fs';
import type { App } from '../app.ts';

export const fileNamed = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

type ChosenFile = ReturnType<typeof fileNamed>;

export const chooseFile = (app: App, file: ChosenFile) =>
  app.dialog.locator('[type=file]').setInputFiles(file);

export async function downloaded(app: App, act: () => Promise<unknown>) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), act()]);
  return fileNamed(download.suggestedFilename(), readFileSync(await download.path()));
}

export async function dropFile(app: App, { name, buffer }: ChosenFile) {
  const dataTransfer = await app.page.evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    [name, [...buffer]],
  );
  await app.find('main').dispatchEvent('drop', { dataTransfer });
}

/** Chooses from the cluster switcher's menu. */
export async function fromSwitcher(app: App, item: string) {
  await app.page.locator('.switcher').click();
  await app.find('menuitem', item).click();
}

export async function exportSnapshot(app: App) {
  await fromSwitcher(app, 'Export a snapshot…');
  return downloaded(app, () => app.submit('Export'));
}

export const exportReport = (app: App) => downloaded(app, () => fromSwitcher(app, 'Export a report'));
