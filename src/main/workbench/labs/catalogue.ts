import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { LabResults } from '../../../shared/api/labs.ts';
import { freeName } from '../../../shared/free-name.ts';
import { labNameFrom, type LabListing } from '../../../shared/labs/lab.ts';
import { UserError } from '../../../shared/user-error.ts';
import { COURSE_DIR } from '../../labs/course-folder.ts';
import { readLab, type Lab } from '../../labs/file/lab.ts';
import { LabError } from '../../labs/problem.ts';
import { tryLab } from '../../labs/trial.ts';
import { replaceFileSync } from '../../runtime/whole-file.ts';
import { LabFolder, listingOf } from './lab-folder.ts';
import { inSlices } from './slices.ts';

/** Keeps an imported lab's name apart from the course's, and from those that Windows reserves. */
const IMPORTED_PREFIX = 'own-';

/** The course, and the labs that were imported into a data folder. */
export class Catalogue {
  readonly #course = new LabFolder(COURSE_DIR);
  readonly #imported: LabFolder;

  constructor(dataDir: string) {
    this.#imported = new LabFolder(join(dataDir, 'labs'));
  }

  async list(): Promise<LabResults['listLabs']> {
    return [
      ...(await this.#course.list()).map((listing) => ({ ...listing, isImported: false })),
      ...(await this.#imported.list()).map((listing) => ({ ...listing, isImported: true })),
    ];
  }

  search(query: string): string[] {
    return [...this.#course.search(query), ...this.#imported.search(query)];
  }

  read(name: string): Lab {
    return readLab((this.#course.names().includes(name) ? this.#course : this.#imported).textOf(name));
  }

  /** A file with the name and title of an earlier one is its new version. Any other gets a name of its own. */
  async import(fileName: string, text: string): Promise<LabListing> {
    const lab = readLab(text);
    const [problem] = lab.kind === 'challenge' ? [] : (await inSlices(tryLab(lab, 1))).problems;
    if (problem) throw new LabError(problem);
    const stem = IMPORTED_PREFIX + labNameFrom(fileName.replace(/\.(ya?ml|txt)$/i, ''));
    const others = (await this.#imported.list()).filter(({ title }) => title.en !== lab.title.en);
    const name = freeName(
      stem,
      others.map((other) => other.name),
    );
    const path = this.#imported.pathOf(name);
    mkdirSync(this.#imported.path, { recursive: true });
    replaceFileSync(path, text);
    return listingOf(name, lab);
  }

  remove(name: string): void {
    if (!this.#imported.names().includes(name))
      throw new UserError(`There is no imported lab named ${name}.`);
    rmSync(this.#imported.pathOf(name));
  }
}
