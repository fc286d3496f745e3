// better-sqlite3 ships its binaries and says `gypfile: false`, but npm leaves that out of the lock file.
// npm 10 then runs node-gyp on it, and `npm ci` fails on a machine with no Python or compiler.
// npm runs this after each change of dependencies, to put the mark back.
import { readFileSync, writeFileSync } from 'node:fs';

const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const entry = lock.packages['node_modules/better-sqlite3'];
if (entry.gypfile !== false) {
  entry.gypfile = false;
  writeFileSync('package-lock.json', `${JSON.stringify(lock, null, 2)}\n`);
}
