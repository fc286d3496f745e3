import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/serve.ts';

const PAGES = globSync(['README.md', 'docs/*.md'], { cwd: ROOT });

const proseOf = (page: string) => readFileSync(join(ROOT, page), 'utf8').replace(/```.*?```/gs, '');
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    target: file ? join(dirname(page), file) : page,
    anchor,
  }));

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  expect(['README.md', ...linksOf('README.md').map(({ target }) => target)]).toEqual(
    expect.arrayContaining(PAGES),
  );
});
