import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../../../shared/user-error.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;
/** A machine that is offline fails sooner than this, and needs no progress line. */
const PROGRESS_AFTER_MS = 3_000;

/** The path of Electron's executable, which is downloaded at first use. Importing the package would block on that. */
export async function electronBinary(): Promise<string> {
  const packageDir = electronPackageDir();
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const locate = (): string => {
    const pathFile = join(packageDir, 'path.txt');
    const name = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
    return join(override || join(packageDir, 'dist'), name);
  };
  if (!override && !existsSync(locate())) await download(packageDir);
  if (!existsSync(locate())) throw new UserError(`there is no Electron binary at ${locate()}`);
  return locate();
}

function electronPackageDir(): string {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    throw new UserError('Electron is not installed');
  }
}

async function download(packageDir: string): Promise<void> {
  const progress = setTimeout(() => console.error('Downloading Electron, once only...'), PROGRESS_AFTER_MS);
  try {
    await promisify(execFile)(process.execPath, [join(packageDir, 'install.js')], {
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.split('\n')[0] || 'it took too long';
    throw new UserError(`the Electron binary could not be downloaded (${cause})`);
  } finally {
    clearTimeout(progress);
  }
}
