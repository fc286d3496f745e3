// The `node` package is no dependency of ours: npm would link it into the user's own scripts, in place of their Node.
import { exec } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const OLDEST_NODE = 24;
const FETCH_TIMEOUT_MS = 600_000;
const isWindows = process.platform === 'win32';

const NODE_BINARY = isWindows ? 'bin/node.exe' : 'bin/node';
export const isNodeTooOld = () => parseInt(process.versions.node) < OLDEST_NODE;

/**
 * The path of a Node that can run Brokerlab: this one, a checkout's, or one that is fetched into the package, once.
 * @param {string} packageDir
 * @returns {Promise<string>}
 */
export async function suitableNode(packageDir) {
  if (!isNodeTooOld()) return process.execPath;
  const ofCheckout = join(packageDir, 'node_modules/node', NODE_BINARY);
  if (existsSync(ofCheckout)) return ofCheckout;
  const folder = join(packageDir, '.newer-node');
  if (!existsSync(folder)) {
    console.error(`Fetching Node ${OLDEST_NODE} for Brokerlab, once only. Your own Node stays as it is.`);
    await fetchNode(folder, OLDEST_NODE).catch((error) => {
      const cause =
        /^npm (?:error|ERR!) (.*)/m.exec(error.stderr)?.[1] ?? error.message.trim().split('\n').at(-1);
      throw new Error(
        `Brokerlab needs Node ${OLDEST_NODE} or later. This is ${process.version}, and npm could not fetch a newer one ` +
          `(${cause}). Upgrade Node, or run Brokerlab once with a network, as the user who installed it.`,
      );
    });
  }
  return join(folder, NODE_BINARY);
}

/** Makes `folder` hold Node's binary for this machine and its licence, from the user's npm registry. It appears whole or not at all. */
export async function fetchNode(folder, version) {
  const system = `${isWindows ? 'win' : process.platform}-${process.arch}`;
  const name = system === 'darwin-arm64' ? `node-bin-${system}` : `node-${system}`;
  const scratch = mkdtempSync(`${folder}-`);
  // An install script inherits `--global` from the install that runs it.
  const flags = '--prefix . --no-global --no-save --ignore-scripts --no-audit --no-fund';
  try {
    await promisify(exec)(`npm install ${flags} ${name}@${version}`, {
      cwd: scratch,
      timeout: FETCH_TIMEOUT_MS,
    });
    const kept = join(scratch, 'kept');
    mkdirSync(join(kept, 'bin'), { recursive: true });
    for (const file of [NODE_BINARY, 'LICENSE'])
      renameSync(join(scratch, 'node_modules', name, file), join(kept, file));
    renameSync(kept, folder);
  } catch (error) {
    // Another process, such as a test beside this one, may have been first.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
