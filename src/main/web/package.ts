import { join } from 'node:path';

/** The package's own folder. This file lies three folders below it, both as source and once built. */
export const PACKAGE_DIR = join(import.meta.dirname, '../../..');
export const PAGE_DIR = join(PACKAGE_DIR, 'out/renderer');
