import { readFileSync } from 'node:fs';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { tryLab } from '../../src/main/labs/trial.ts';
import { inSlices } from '../../src/main/workbench/labs/slices.ts';

/** Three lines, so that what follows starts at line 4. */
export const TOUR = 'format: 1\nkind: tour\ntitle: A test\n';

export const tryText = (text: string, seed = 1) => inSlices(tryLab(readLab(text), seed));

export const repositoryText = (path: string) =>
  readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** The whole lab that the trainers' manual shows. */
export const DOCUMENTED = /```yaml\n(.*?)```/s.exec(repositoryText('docs/writing-labs.md'))?.[1] ?? '';

/** What a lab is refused with, or the first of its problems. */
export async function complaintOf(text: string) {
  try {
    const [problem] = (await tryText(text)).problems;
    return problem && `Line ${problem.line}: ${problem.message}`;
  } catch (error) {
    return error.message;
  }
}
