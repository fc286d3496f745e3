// Builds the package wherever npm installs or packs it from source. It runs on the system's Node.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const askNpm = (question) => execSync(`npm ${question}`, { encoding: 'utf8' }).trim();
const realPath = (path) => (existsSync(path) ? realpathSync(path) : path);

// `npm install -g` of a git URL puts a link to its temporary clone in place of the package's folder, where it has just
// unpacked the dependencies, and later deletes the clone. So undo the link, and let this one build carry them.
// The clone lies in npm's cache, which tells it from a checkout that was linked on purpose.
if (process.env.npm_config_global === 'true') {
  const [here, link] = [realpathSync('.'), join(askNpm('root --global'), 'brokerlab')];
  if (realPath(link) === here && here.startsWith(realPath(askNpm('config get cache')) + sep)) {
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
