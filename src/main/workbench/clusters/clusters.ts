import { join } from 'node:path';
import { z } from 'zod';
import type { Params } from '../../../shared/api.ts';
import type { ClusterResults } from '../../../shared/api/workbench.ts';
import { DEFAULT_CLUSTER_NAME, DEFAULT_PORT, LOOPBACK } from '../../../shared/cluster/spec.ts';
import { freeName } from '../../../shared/free-name.ts';
import { PortInUseError } from '../../../shared/port-in-use-error.ts';
import { UserError } from '../../../shared/user-error.ts';
import { toPromise } from '../../runtime/task.ts';
import type { Feature } from '../feature.ts';
import { JsonFile } from '../json-file.ts';
import type { LaunchOptions } from '../live-world.ts';
import type { Scopes } from '../scopes.ts';
import { Turns } from '../turns.ts';
import { ClusterFolder } from './cluster-folder.ts';
import { findFreePorts } from './free-ports.ts';
import { SavedCluster } from './saved-cluster.ts';

/** The folders say which clusters there are. This only remembers things about them, by id. */
const catalogSchema = z.object({
  current: z.string().optional(),
  /** Those that a launch opens: each that has run, until the user stops it. */
  running: z.array(z.string()).default([]),
  names: z.record(z.string(), z.string()).default({}),
});

/** The user's clusters in one data folder. Creating, opening, closing and deleting take turns. */
export class Clusters implements Feature<keyof ClusterResults> {
  readonly #dataDir: string;
  readonly #launch: LaunchOptions;
  readonly #scopes: Scopes;
  readonly #catalog: JsonFile<z.output<typeof catalogSchema>>;
  readonly #clusters = new Map<string, SavedCluster>();
  /** The ids of folders that are being filled. */
  readonly #claimed = new Set<string>();
  readonly #turns = new Turns();
  #closed = false;

  constructor(dataDir: string, launch: LaunchOptions, scopes: Scopes) {
    this.#dataDir = dataDir;
    this.#launch = launch;
    this.#scopes = scopes;
    this.#catalog = JsonFile.orAfresh(join(dataDir, 'clusters.json'), catalogSchema);
    for (const folder of ClusterFolder.list(dataDir)) {
      const fallback = folder.id.replace('cluster', DEFAULT_CLUSTER_NAME);
      this.#add(new SavedCluster(folder, this.#catalog.value.names[folder.id] ?? fallback, launch, scopes));
    }
  }

  get currentId(): string | undefined {
    const { current = '' } = this.#catalog.value;
    return this.#clusters.has(current) ? current : [...this.#clusters.keys()][0];
  }

  get settled(): Promise<unknown> {
    return this.#turns.settled;
  }

  get(id: string | undefined): SavedCluster {
    const scope = this.#scopes.get(id);
    if (!(scope instanceof SavedCluster)) throw new UserError('Only a cluster of your own can do that.');
    return scope;
  }

  /** Opens the current cluster, and then those that ran beside it. Only the first one's failure is thrown. */
  async resume(options: Params<'openCluster'> = {}): Promise<void> {
    const others = this.#catalog.value.running.filter((id) => id !== this.currentId);
    const current = this.openCluster(options, undefined);
    for (const id of others) this.#inTurn(() => this.#open(this.get(id))).catch(() => {});
    await current;
  }

  /** Nobody sees it until it runs, so that a form which is refused keeps what was typed into it. */
  createCluster({ name = DEFAULT_CLUSTER_NAME, ...spec }: Params<'createCluster'>): Promise<string> {
    return this.#inTurn(() => this.#create(name, (cluster) => cluster.open({ spec })));
  }

  /** Makes a cluster of what `fill` puts in a folder. The others go on meanwhile. */
  adopt(
    name: string,
    fill: (folder: string) => Promise<void>,
    { start }: { start: boolean },
  ): Promise<string> {
    return this.#create(name, async (cluster) => {
      await fill(cluster.folder.path);
      if (start) await this.#inTurn(() => this.#open(cluster));
    });
  }

  /** The cluster runs on, untouched, until `fill` has succeeded. */
  async replace(cluster: SavedCluster, fill: (folder: string) => Promise<void>): Promise<null> {
    return this.#withUnusedFolder(async (spare) => {
      await spare.create(() => fill(spare.path));
      let isOnlyCopy = false;
      return this.#change(cluster.id, async (present) => {
        // It was deleted meanwhile, and a new one has its folder.
        if (present !== cluster) throw new UserError('That cluster is no longer there.');
        // Where each broker took a free port, the copy has those same ones.
        const basePort = cluster.folder.basePort() || undefined;
        await cluster.close();
        // If the swap fails halfway, the spare holds the checkpoints. The next launch lists it as a cluster.
        isOnlyCopy = true;
        cluster.folder.replaceWith(spare);
        await cluster.open({ basePort });
      }).finally(() => isOnlyCopy || spare.delete());
    });
  }

  findFreePorts({ count, from }: Params<'findFreePorts'>, id: string | undefined): Promise<number> {
    return this.#freePorts(count ?? this.get(id).folder.portSpan(), from);
  }

  openCluster({ port }: Params<'openCluster'>, id: string | undefined): Promise<null> {
    return this.#change(id, async (cluster) => {
      if (port !== undefined) await cluster.close();
      this.#catalog.update({ current: cluster.id });
      await this.#open(cluster, port);
    });
  }

  closeCluster(_: unknown, id: string | undefined): Promise<null> {
    return this.#change(id, async (cluster) => {
      await cluster.close();
      this.#catalog.update({ running: this.#catalog.value.running.filter((other) => other !== cluster.id) });
    });
  }

  renameCluster({ name }: Params<'renameCluster'>, id: string | undefined): Promise<null> {
    return this.#change(id, async (cluster) => {
      this.#checkName(name, cluster);
      cluster.name = name;
    });
  }

  deleteCluster(_: unknown, id: string | undefined): Promise<null> {
    return this.#change(id, async (cluster) => {
      await cluster.close();
      cluster.folder.delete();
      this.#clusters.delete(cluster.id);
      this.#scopes.remove(cluster.id);
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      this.#closed = true;
      await Promise.all([...this.#clusters.values()].map((cluster) => cluster.close()));
    });
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    return this.#turns.take(() => {
      if (this.#closed) throw new UserError('Brokerlab is shutting down.');
      return step();
    });
  }

  #change(id: string | undefined, step: (cluster: SavedCluster) => Promise<void>): Promise<null> {
    return this.#inTurn(async () => {
      await step(this.get(id));
      this.#remember(this.currentId);
      return null;
    });
  }

  async #open(cluster: SavedCluster, basePort?: number): Promise<void> {
    if (cluster.entry().phase === 'open') return;
    if (basePort !== undefined || !cluster.folder.isFresh) return cluster.open({ basePort });
    try {
      await cluster.open({ basePort: await this.#freePorts(cluster.folder.portSpan()) });
    } catch (error) {
      // Another program took one of them in the same moment.
      if (!(error instanceof PortInUseError)) throw error;
      await cluster.open({ basePort: 0 });
    }
  }

  #create(name: string, fill: (cluster: SavedCluster) => Promise<void>): Promise<string> {
    this.#checkName(name);
    return this.#withUnusedFolder(async (folder) => {
      const cluster = new SavedCluster(folder, name, this.#launch, this.#scopes);
      await folder.create(() => fill(cluster));
      // Another may have taken the name meanwhile.
      cluster.name = freeName(name, this.#scopes.names());
      this.#add(cluster);
      this.#remember(cluster.id);
      return cluster.id;
    });
  }

  async #withUnusedFolder<T>(use: (folder: ClusterFolder) => Promise<T>): Promise<T> {
    const folder = ClusterFolder.unused(this.#dataDir, this.#claimed);
    this.#claimed.add(folder.id);
    try {
      return await use(folder);
    } finally {
      this.#claimed.delete(folder.id);
    }
  }

  #freePorts(count: number, from = DEFAULT_PORT): Promise<number> {
    const reserved = new Set([...this.#clusters.values()].flatMap(({ folder }) => folder.ports()));
    return toPromise(findFreePorts(this.#launch.listenHost ?? LOOPBACK, from, count, reserved));
  }

  #add(cluster: SavedCluster): void {
    this.#clusters.set(cluster.id, cluster);
    this.#scopes.add(cluster);
  }

  #checkName(name: string, self?: SavedCluster): void {
    if (this.#scopes.isNameTaken(name, self?.id))
      throw new UserError(`There is a cluster named ${name} already.`);
  }

  #remember(current: string | undefined): void {
    const entries = [...this.#clusters.values()].map((cluster) => cluster.entry());
    const { running } = this.#catalog.value;
    this.#catalog.update({
      current,
      running: entries
        .filter(({ id, phase }) => phase === 'open' || running.includes(id))
        .map(({ id }) => id),
      names: Object.fromEntries(entries.map(({ id, name }) => [id, name])),
    });
    this.#scopes.changed();
  }
}
