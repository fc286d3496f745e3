import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../../shared/user-error.ts';
import { MetadataStore } from '../../storage/metadata-store.ts';
import { DATABASE_FILES, MOMENT_FILE } from '../../world/saved/capture.ts';

const METADATA_FILE = DATABASE_FILES.cluster;
/** Present while a cluster is being created or deleted, so that a crash never leaves half of one. */
const UNFINISHED_FILE = 'unfinished.brokerlab';

const NAME = /^cluster(-[1-9]\d*)?$/;

/** The part of a data folder that holds one cluster. Nothing outside it is ever deleted. */
export class ClusterFolder {
  /** Its name, which is the cluster's scope too. */
  readonly id: string;
  readonly path: string;
  readonly #marker: string;

  /** Those that hold a cluster, in the order of their numbers. */
  static list(dataDir: string): ClusterFolder[] {
    return readdirSync(dataDir)
      .filter((name) => NAME.test(name))
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
      .map((name) => new ClusterFolder(dataDir, name))
      .filter((folder) => folder.holdsCluster);
  }

  static unused(dataDir: string, claimedIds: ReadonlySet<string>): ClusterFolder {
    for (let number = 1; ; number++) {
      const folder = new ClusterFolder(dataDir, number === 1 ? 'cluster' : `cluster-${number}`);
      if (!folder.holdsCluster && !claimedIds.has(folder.id)) return folder;
    }
  }

  private constructor(dataDir: string, id: string) {
    this.id = id;
    this.path = join(dataDir, id);
    this.#marker = join(this.path, UNFINISHED_FILE);
  }

  get holdsCluster(): boolean {
    return existsSync(join(this.path, METADATA_FILE)) && !existsSync(this.#marker);
  }

  get checkpointsPath(): string {
    return join(this.path, 'checkpoints');
  }

  /** It was unpacked from a snapshot, and has never run here. */
  get isFresh(): boolean {
    return existsSync(join(this.path, MOMENT_FILE));
  }

  /** The ports that it has on this machine. One that cannot be read cannot run, and so has none. */
  ports(): number[] {
    try {
      return this.isFresh ? [] : this.#read((store) => store.machines()).map(({ port }) => port);
    } catch {
      return [];
    }
  }

  /** 0 if each broker took a free port, or if the cluster cannot be read. */
  basePort(): number {
    try {
      return this.#read((store) => store.definition())?.basePort ?? 0;
    } catch {
      return 0;
    }
  }

  /** How many ports in a row its brokers need, since broker i takes the first plus i. */
  portSpan(): number {
    return (this.#read((store) => store.machines()).at(-1)?.id ?? 0) + 1;
  }

  /** Runs what fills the folder. If that fails, nothing is left. */
  async create(fill: () => Promise<void>): Promise<void> {
    this.delete();
    // The data folder may be one that others can read.
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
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
    flushFolder(dirname(this.path));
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

  /** Takes the other's cluster, and keeps its own checkpoints. A crash leaves one of the two whole, or both. */
  replaceWith(other: ClusterFolder): void {
    if (existsSync(this.checkpointsPath)) renameSync(this.checkpointsPath, other.checkpointsPath);
    this.delete();
    renameSync(other.path, this.path);
    flushFolder(dirname(this.path));
  }

  #read<T>(read: (store: MetadataStore) => T): T {
    const store = new MetadataStore(join(this.path, METADATA_FILE));
    try {
      return read(store);
    } finally {
      store.close();
    }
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
