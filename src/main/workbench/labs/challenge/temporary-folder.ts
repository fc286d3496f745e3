import { lstat, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PREFIX = 'brokerlab-challenge-';
const NAME = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`);

/** Its name holds its owner's process id, so that the next challenge can delete one that a killed owner left. */
export async function makeTemporaryFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
  // What cannot be deleted is no reason to refuse a challenge.
  await deleteAbandoned(folder).catch(() => {});
  return folder;
}

/** Only those of the user who owns this one. */
async function deleteAbandoned(ownFolder: string): Promise<void> {
  const { uid } = await lstat(ownFolder);
  for (const name of await readdir(tmpdir())) {
    const [pid, path] = [NAME.exec(name)?.[1], join(tmpdir(), name)];
    if (pid && hasEnded(Number(pid)) && (await lstat(path)).uid === uid)
      await rm(path, { recursive: true, force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
