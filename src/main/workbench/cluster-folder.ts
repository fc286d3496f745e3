import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/user-error.ts';

const METADATA_FILE = 'cluster.sqlite';
/** Present while a cluster is being created or deleted, so that a crash never leaves half of one. */
const UNFINISHED_FILE = 'unfinished.brokerlab';

/** The part of a data folder that holds the cluster. Nothing outside it is ever deleted. */
export class ClusterFolder {
  readonly path: string;
  readonly #marker: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'cluster');
    this.#marker = join(this.path, UNFINISHED_FILE);
  }

  get holdsCluster(): boolean {
    return existsSync(join(this.path, METADATA_FILE)) && !existsSync(this.#marker);
  }

  /** Runs what fills the folder. If that fails, nothing is left. */
  async create(fill: () => Promise<void>): Promise<void> {
    if (this.holdsCluster) throw new UserError('There is a cluster already. Delete it first.');
    this.delete();
    mkdirSync(this.path, { recursive: true });
    if (readdirSync(this.path).length > 0) {
      throw new UserError(
        `${this.path} holds files but no ${METADATA_FILE}. Move it, or choose another data folder.`,
      );
    }
    writeFileSync(this.#marker, '');
    try {
      await fill();
    } catch (error) {
      this.delete();
      throw error;
    }
    rmSync(this.#marker);
    // If a power cut brought the marker back, a cluster in use would pass for an unfinished one.
    flushFolder(this.path);
  }

  /** Leaves alone a folder that is not ours. */
  delete(): void {
    if (this.holdsCluster) writeFileSync(this.#marker, '');
    if (!existsSync(this.#marker)) return;
    for (const name of readdirSync(this.path)) {
      if (name !== UNFINISHED_FILE) rmSync(join(this.path, name), { recursive: true });
    }
    rmSync(this.path, { recursive: true });
  }
}

function flushFolder(path: string): void {
  // Windows cannot flush a folder.
  if (process.platform === 'win32') return;
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
