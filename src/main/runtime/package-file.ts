import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** A file that an installed package exports, which is part of the program rather than of any world's disk. */
export function readPackageFile(specifier: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(specifier));
}
