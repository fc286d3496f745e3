import { join } from 'node:path';

/** The labs that come with Brokerlab. Like web/package.ts, this file stays three folders below the package. */
export const COURSE_DIR = join(import.meta.dirname, '../../../resources/labs');
