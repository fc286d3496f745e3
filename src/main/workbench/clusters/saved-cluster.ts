import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Params, Results, WorldMethod } from '../../../shared/api.ts';
import type { ClusterSpec } from '../../../shared/cluster/spec.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { ScopeEntry, ScopeState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import { MOMENT_FILE } from '../../world/saved/capture.ts';
import type { World } from '../../world/world.ts';
import { LiveWorld, type LaunchOptions } from '../live-world.ts';
import type { Scope } from '../scope.ts';
import type { Scopes } from '../scopes.ts';
import type { ClusterFolder } from './cluster-folder.ts';

type NoWorld = Exclude<ScopeState, { phase: 'open' }>;

/** One of the user's clusters, running or not. Its owner sees to it that openings and closings take turns. */
export class SavedCluster implements Scope {
  readonly folder: ClusterFolder;
  name: string;
  readonly #launch: LaunchOptions;
  readonly #scopes: Scopes;
  #current: LiveWorld | NoWorld;

  constructor(folder: ClusterFolder, name: string, launch: LaunchOptions, scopes: Scopes) {
    this.folder = folder;
    this.name = name;
    this.#launch = launch;
    this.#scopes = scopes;
    this.#current = { phase: 'stopped' };
  }

  get id(): string {
    return this.folder.id;
  }

  get world(): LiveWorld {
    const current = this.#current;
    if (current instanceof LiveWorld) return current;
    throw new UserError(
      current.phase === 'failed' ? current.failure.message : `The cluster ${this.name} is not running.`,
    );
  }

  get engine(): World {
    return this.world.engine;
  }

  entry(): ScopeEntry {
    const phase = this.#current instanceof LiveWorld ? 'open' : this.#current.phase;
    return { id: this.id, kind: 'cluster', name: this.name, phase };
  }

  state(): ScopeState {
    return this.#current instanceof LiveWorld ? { phase: 'open', ...this.#current.state() } : this.#current;
  }

  async call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    return this.world.call(method, params);
  }

  /** With a spec, creates the cluster. With `basePort`, moves it there. */
  async open(options: { spec?: ClusterSpec; basePort?: number | undefined }): Promise<void> {
    this.#become({ phase: 'opening' });
    try {
      const { path: folder, isFresh } = this.folder;
      const moment = isFresh ? (await import('../../snapshot/unpack.ts')).readMoment(folder) : undefined;
      const all = { ...this.#launch, ...options, folder, moment };
      const world = await LiveWorld.open(all, () => this.#scopes.changed(this.id));
      this.#become(world);
      void world.crashed.then((error) => {
        if (this.#current === world) this.#become({ phase: 'failed', failure: failureOf(error) });
      });
      rmSync(join(folder, MOMENT_FILE), { force: true });
    } catch (error) {
      this.#become({ phase: 'failed', failure: failureOf(error) });
      throw error;
    }
  }

  async close(): Promise<void> {
    const current = this.#current;
    this.#become({ phase: 'stopped' });
    if (current instanceof LiveWorld) await current.close();
  }

  #become(next: LiveWorld | NoWorld): void {
    this.#current = next;
    this.#scopes.changed();
  }
}
