// Builds the package wherever npm installs or packs it from source. It runs on the system's Node.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { npm_config_global: isGlobal, _PACOTE_NO_PREPARE_: isGitInstall } = process.env;

// `npm install -g` of a git URL puts a link to its temporary clone in place of the package's folder, where it has just
// unpacked the dependencies, and later deletes the clone. So undo the link, and let this one build carry them.
if (isGlobal === 'true' && isGitInstall) {
  const link = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'brokerlab');
  if (existsSync(link) && realpathSync(link) === realpathSync('.')) {
    unlinkSync(link);
    mkdirSync(link);
    const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
    const bundleDependencies = Object.keys(manifest.dependencies);
    writeFileSync('package.json', JSON.stringify({ ...manifest, bundleDependencies }, null, 2));
  }
}

// A global install, or a pack of a fresh clone, has not fetched the build's tools. Standard output is npm's own.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });
if (!existsSync('node_modules/electron-vite'))
  run('npm ci --prefix . --no-global --no-dry-run --include=dev --ignore-scripts --no-audit --no-fund');
run('npm run --silent --no-global build');
