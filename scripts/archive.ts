// Builds the browser version for this system and processor, with Node inside: `npm run archive -- [FOLDER]`.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fetchNode } from '../bin/newer-node.js';
import manifest from '../package.json' with { type: 'json' };

const ROOT = join(import.meta.dirname, '..');
const isWindows = process.platform === 'win32';

function copy(from: string, to: string, names: string[]): void {
  for (const name of names) cpSync(join(from, name), join(to, name), { recursive: true });
}

function addApp(app: string): void {
  copy(ROOT, app, [...manifest.files, 'LICENSE', 'package.json', 'package-lock.json']);
  execSync('npm ci --omit=dev --ignore-scripts --no-audit --no-fund', { cwd: app, stdio: ['ignore', 2, 2] });
  // SQLite's sources, which only a compiler would read.
  for (const name of ['deps', 'src'])
    rmSync(join(app, 'node_modules/better-sqlite3', name), { recursive: true });
}

const name = `brokerlab-${manifest.version}-${process.platform}-${process.arch}`;
const outDir = resolve(process.argv[2] ?? join(ROOT, 'dist'));
const archive = join(outDir, `${name}.${isWindows ? 'zip' : 'tar.gz'}`);
const scratch = mkdtempSync(join(tmpdir(), 'brokerlab-archive-'));
try {
  const top = join(scratch, name);
  addApp(join(top, 'app'));
  // The release itself, of the version that the tests ran on, since an installed binary comes without its licence.
  await fetchNode(join(top, 'node'), process.versions.node);
  copy(join(ROOT, 'resources/launchers'), top, [isWindows ? 'brokerlab.cmd' : 'brokerlab', 'README.txt']);

  mkdirSync(outDir, { recursive: true });
  // Windows's own tar writes a zip, which Git's cannot.
  const tar = isWindows ? join(process.env.SystemRoot ?? '', 'System32/tar.exe') : 'tar';
  execFileSync(tar, ['-acf', archive, name], { cwd: scratch, stdio: 'inherit' });
  console.log(archive);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
