import { describe, expect, it } from 'vitest';
import { COURSE_DIR } from '../../src/main/labs/course-folder.ts';
import { readHeading } from '../../src/main/labs/file/heading.ts';
import { labJsonSchema } from '../../src/main/labs/file/json-schema.ts';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { YamlFile } from '../../src/main/labs/file/yaml.ts';
import { METHOD_NAMES } from '../../src/main/labs/measures/methods.ts';
import { FUNCTIONS, VALUES } from '../../src/main/labs/measures/vocabulary.ts';
import { tryLab } from '../../src/main/labs/trial.ts';
import { LabFolder, listingOf } from '../../src/main/workbench/labs/lab-folder.ts';
import { inSlices } from '../../src/main/workbench/labs/slices.ts';
import { DOCUMENTED, repositoryText, tryText } from './support.ts';

/** LAB_SEEDS=100 tries many. */
const SEEDS = Number(process.env.LAB_SEEDS ?? 2);
const TEXT_FIELDS = ['title', 'summary', 'intro', 'say', 'ask', 'explain', 'hints'];

const course = new LabFolder(COURSE_DIR);

/** The paths of the texts that lack a language. */
function untranslated(value: unknown, path: string[] = []): string[] {
  const field = path.findLast((key) => !/^\d+$/.test(key)) ?? '';
  const isText = TEXT_FIELDS.includes(field) || (path[0] === 'choices' && path.length === 4);
  if (isText && !Array.isArray(value)) return value?.['en'] && value['zh'] ? [] : [path.join('.')];
  if (typeof value !== 'object' || value === null || field === 'do') return [];
  return Object.entries(value).flatMap(([key, part]) => untranslated(part, [...path, key]));
}

describe.each(course.names())('the lab %s', (name) => {
  const lab = readLab(course.textOf(name));

  it('has a summary, a track, and all of its text in both languages', () => {
    expect([lab.summary === undefined, lab.track]).toEqual([false, expect.not.stringMatching('other')]);
    expect(untranslated(new YamlFile(repositoryText(`resources/labs/${name}.yaml`)).data)).toEqual([]);
  });

  it('is listed by its heading as by its whole file', () => {
    expect(listingOf(name, readHeading(course.textOf(name)))).toEqual(listingOf(name, lab));
  });

  if (lab.kind === 'challenge') return;

  it(
    'bears out all that it claims on any seed, and repeats itself on one',
    { timeout: SEEDS * 30_000 },
    async () => {
      const hashes = [];
      for (let seed = 1; seed <= SEEDS; seed++) {
        const { problems, traceHash } = await inSlices(tryLab(lab, seed));
        expect(problems, `seed ${seed}`).toEqual([]);
        hashes.push(traceHash);
      }
      expect((await inSlices(tryLab(lab, 1))).traceHash).toBe(hashes[0]);
    },
  );
});

describe('what trainers are given', () => {
  it('has an example that passes', async () => {
    for (const seed of [1, 2, 3]) expect((await tryText(DOCUMENTED, seed)).problems).toEqual([]);
  });

  it('has a current JSON Schema, which `npm run lab-schema` writes', () => {
    expect(JSON.parse(repositoryText('resources/lab.schema.json'))).toEqual(labJsonSchema());
  });

  it('names every value, function and method of a measure', () => {
    const page = repositoryText('docs/lab-measures.md');
    const names = [...Object.keys({ ...VALUES, ...FUNCTIONS }), ...METHOD_NAMES];
    expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(page))).toEqual([]);
  });
});
