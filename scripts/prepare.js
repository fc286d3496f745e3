// Builds the package wherever npm installs or packs it from source. It runs on the system's Node.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { npm_config_global: isGlobal, _PACOTE_NO_PREPARE_: isGitInstall } = process.env;

// `npm install -g` of a git URL first links its temporary clone into the global folder, then unpacks the package
// through that link and deletes the clone. An empty folder in the link's place is what it meant to have.
if (isGlobal === 'true' && isGitInstall) {
  const link = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'brokerlab');
  if (existsSync(link) && realpathSync(link) === realpathSync('.')) {
    unlinkSync(link);
    mkdirSync(link);
  }
}

// A global install, or a pack of a fresh clone, has not fetched the build's tools. Standard output is npm's own.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });
if (!existsSync('node_modules/electron-vite'))
  run('npm ci --prefix . --no-global --no-dry-run --include=dev --ignore-scripts --no-audit --no-fund');
run('npm run --silent --no-global build');
