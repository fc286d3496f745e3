import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import {
  PARAMETERS,
  WORLD_PARAMETERS,
  type Input,
  type Method,
  type Params,
  type Results,
  type WorldMethod,
} from '../../shared/api.ts';
import { CONNECTION_PARAMETERS } from '../../shared/api/connections.ts';
import { JOB_PARAMETERS } from '../../shared/api/files.ts';
import { CLUSTER_PARAMETERS } from '../../shared/api/workbench.ts';
import { failureOf, type Outcome } from '../../shared/outcome.ts';
import { DEFAULT_PREFERENCES, preferencesSchema, type Preferences } from '../../shared/preferences.ts';
import { UserError } from '../../shared/user-error.ts';
import { Clusters } from './clusters/clusters.ts';
import { Connections } from './connections/connections.ts';
import { NO_KEYCHAIN } from './connections/keychain.ts';
import { FEATURES, MIRRORS_FILE } from './feature-table.ts';
import type { Bench, Feature, FeatureEntry } from './feature.ts';
import { FolderLock } from './folder-lock.ts';
import { Jobs } from './jobs.ts';
import { JsonFile } from './json-file.ts';
import type { LaunchOptions } from './live-world.ts';
import { Scopes } from './scopes.ts';
import { Transfers } from './transfers.ts';

const savedPreferences = z.preprocess(
  (saved) => ({ ...DEFAULT_PREFERENCES, ...(saved as object) }),
  preferencesSchema,
);

const isWorldMethod = (method: Method): method is WorldMethod => Object.hasOwn(WORLD_PARAMETERS, method);

/** The API over one data folder, which it keeps locked until it is closed. */
export class Workbench implements Bench {
  readonly dataDir: string;
  readonly scopes: Scopes = new Scopes(() => ({
    currentId: this.clusters.currentId,
    preferences: this.#preferences.value,
  }));
  readonly clusters: Clusters;
  readonly connections: Connections;
  readonly transfers: Transfers;
  readonly jobs: Jobs;
  readonly #lock: FolderLock;
  readonly #preferences: JsonFile<Preferences>;
  readonly #features = new Map<FeatureEntry, Promise<Feature<never>>>();
  #closed = false;

  /** Saved clusters wait for `clusters.resume`. */
  constructor(dataDir: string, launch: LaunchOptions = {}, keychain = NO_KEYCHAIN) {
    this.dataDir = dataDir;
    this.#lock = new FolderLock(dataDir);
    try {
      this.#preferences = JsonFile.orAfresh(join(dataDir, 'preferences.json'), savedPreferences);
      this.transfers = new Transfers(dataDir);
      this.jobs = new Jobs(this.transfers);
      this.clusters = new Clusters(dataDir, launch, this.scopes);
      this.connections = new Connections(dataDir, this.scopes, keychain);
    } catch (error) {
      this.#lock.release();
      throw error;
    }
    if (existsSync(join(dataDir, MIRRORS_FILE))) void this.call('listMirrors', {});
  }

  get holdsCluster(): boolean {
    return this.clusters.currentId !== undefined;
  }

  /** Trusts no argument, and never rejects. Without a scope, it is about the current cluster. */
  async call<M extends Method>(method: M, input: Input<M>, scopeId?: string): Promise<Outcome<Results[M]>> {
    try {
      if (!Object.hasOwn(PARAMETERS, method)) throw new UserError(`The API has no method ${method}.`);
      if (this.#closed) throw new UserError('Brokerlab is shutting down.');
      const value = await this.#dispatch(method, PARAMETERS[method].parse(input), scopeId);
      return { ok: true, value: value as Results[M] };
    } catch (error) {
      return { ok: false, failure: failureOf(error) };
    }
  }

  /** Stops every world cleanly, and gives the folder up. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.jobs.close();
    await Promise.allSettled([...this.#features.values()].map(async (feature) => (await feature).close()));
    await Promise.all([this.clusters.close(), this.connections.close()]);
    this.transfers.clear();
    this.#lock.release();
  }

  async #dispatch(method: Method, params: unknown, scopeId: string | undefined): Promise<unknown> {
    if (method === 'setPreferences') {
      this.#preferences.update(params as Preferences);
      this.scopes.changed();
      return null;
    }
    if (method !== 'getState' && !isWorldMethod(method)) {
      const feature = (await this.#featureOf(method)) as Feature<Method>;
      return feature[method](params as never, scopeId);
    }
    await this.clusters.settled;
    if (method === 'getState') return this.scopes.state(scopeId);
    return this.scopes.get(scopeId).call(method, params as Params<WorldMethod>);
  }

  #featureOf(method: Method): Feature<never> | Promise<Feature<never>> {
    if (Object.hasOwn(CLUSTER_PARAMETERS, method)) return this.clusters;
    if (Object.hasOwn(CONNECTION_PARAMETERS, method)) return this.connections;
    if (Object.hasOwn(JOB_PARAMETERS, method)) return this.jobs;
    const entry = FEATURES.find(({ methods }) => Object.hasOwn(methods, method));
    if (!entry) throw new Error(`No feature answers ${method}.`);
    return this.#features.get(entry) ?? this.#load(entry);
  }

  #load(entry: FeatureEntry): Promise<Feature<never>> {
    const feature = entry.load(this);
    this.#features.set(entry, feature);
    // The user may repair the file that kept it from loading.
    feature.catch(() => this.#features.delete(entry));
    return feature;
  }
}
