// Each feature at its usual size and at ten times that. An argument is a pattern for the cases to run.
import { APP } from './app.ts';
import { HOSTED } from './hosts.ts';
import { SCALE } from './scale.ts';
import { STORAGE } from './storage.ts';

const pattern = new RegExp(process.argv[2] ?? '');
const format = (figure: number | string) =>
  typeof figure === 'number' ? `${Math.round(figure).toLocaleString('en')} ms` : figure;

console.log('| Sizes | Work | At each size |\n| --- | --- | --- |');
for (const { title, sizes, run } of [...SCALE, ...STORAGE, ...APP, ...HOSTED].filter(({ title }) =>
  pattern.test(title),
)) {
  const results = [];
  for (const size of sizes) results.push(await run(size));
  for (const [index, work] of Object.keys(results[0]).entries()) {
    const heading =
      index === 0 ? `${sizes.map((size) => size.toLocaleString('en')).join(' / ')} ${title}` : '';
    console.log(`| ${heading} | ${work} | ${results.map((figures) => format(figures[work])).join(' / ')} |`);
  }
}
