/** Plays scenes on real clusters, and photographs them. Each export of screenshots/FEATURE.ts is a scene. */
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { program } from 'commander';
import { launchChromium } from '../test/browser/app.ts';
import { ROOT } from '../test/support/serve.ts';
import { Studio } from './screenshots/support/studio.ts';

/** The pictures that the docs show, and the scenes that they come from. */
const DOCS = {
  stage: 'stage/loss',
  'stage-paused': 'stage/paused',
  consumers: 'consumers/experiments',
  ledger: 'ledger/loss',
  lab: 'labs/incident',
};
const FEATURES = readdirSync(join(import.meta.dirname, 'screenshots'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

const flags = program
  .argument('[scenes...]', `FEATURE or FEATURE/SCENE, of ${FEATURES.join(', ')}`)
  .option('--out <folder>', 'where the pictures go; without it, those of the docs are made again')
  .option('--only <pattern>', 'the names of the pictures to take', '')
  .option('--size <widths>', '1280, 1920 or both, with a comma', '1280')
  .option('--theme <themes>', 'light, dark or both', 'light')
  .option('--language <languages>', 'en, zh or both', 'en')
  .parse()
  .opts();

const forDocs = !flags.out;
const order = {
  forDocs,
  folder: flags.out ?? join(ROOT, 'docs/images'),
  only: new RegExp(forDocs ? `^(${Object.keys(DOCS).join('|')})$` : flags.only),
  widths: flags.size.split(',').map(Number),
  themes: flags.theme.split(','),
  languages: flags.language.split(','),
};
const everything = forDocs ? Object.values(DOCS) : FEATURES;

const browser = await launchChromium();
try {
  for (const wanted of program.args.length > 0 ? program.args : everything) {
    const [feature, name] = wanted.split('/');
    const scenes = await import(`./screenshots/${feature}.ts`);
    for (const scene of name ? [scenes[name]] : Object.values(scenes)) {
      const studio = new Studio(browser, order);
      await studio.open();
      await scene(studio).finally(() => studio.close());
    }
  }
} finally {
  await browser.close();
}
