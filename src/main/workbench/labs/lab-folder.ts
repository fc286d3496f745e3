import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MAX_LAB_BYTES, MAX_LAB_LENGTH, TRACKS, type LabListing } from '../../../shared/labs/lab.ts';
import { UserError } from '../../../shared/user-error.ts';
import { readHeading, type Heading } from '../../labs/file/heading.ts';

const ENDING = '.yaml';

export function readLabText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new UserError(`${path} is not a file.`);
  if (stats.size > MAX_LAB_BYTES) throw new UserError(`A lab file has at most ${MAX_LAB_LENGTH} characters.`);
  return readFileSync(path, 'utf8');
}

/** A folder of lab files, each named by its file. */
export class LabFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  names(): string[] {
    const files = existsSync(this.path) ? readdirSync(this.path) : [];
    return files.filter((file) => file.endsWith(ENDING)).map((file) => file.slice(0, -ENDING.length));
  }

  pathOf(name: string): string {
    return join(this.path, name + ENDING);
  }

  textOf(name: string): string {
    if (!this.names().includes(name)) throw new UserError(`There is no lab named ${name}.`);
    return readLabText(this.pathOf(name));
  }

  search(query: string): string[] {
    const words = query.toLowerCase().split(/\s+/);
    return this.names().filter((name) => {
      const text = readFileSync(this.pathOf(name), 'utf8').toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  /** In the order of the course. Only headings are read. A file with a mistake there is listed by its name. */
  async list(): Promise<LabListing[]> {
    const listings: LabListing[] = [];
    for (const name of this.names().sort()) {
      listings.push(this.#listingOf(name));
      await setImmediate();
    }
    return listings.sort((a, b) => TRACKS.indexOf(a.track) - TRACKS.indexOf(b.track) || a.order - b.order);
  }

  #listingOf(name: string): LabListing {
    try {
      return listingOf(name, readHeading(readLabText(this.pathOf(name))));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const summary = { en: error.message, zh: error.message };
      return { name, kind: 'tour', track: 'other', order: 0, title: { en: name, zh: name }, summary };
    }
  }
}

export function listingOf(name: string, { kind, track, order, title, summary }: Heading): LabListing {
  return { name, kind, track, order, title, summary: summary ?? null };
}
