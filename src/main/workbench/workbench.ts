import { PARAMETERS, type Input, type Method, type Params, type Results } from '../../shared/api.ts';
import type { ClusterSpec } from '../../shared/cluster/spec.ts';
import { failureOf, type Outcome } from '../../shared/outcome.ts';
import type { WorkbenchState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import { ClusterFolder } from './cluster-folder.ts';
import { FolderLock } from './folder-lock.ts';
import { LiveWorld, type LaunchOptions } from './live-world.ts';
import { StatePublisher } from './state-publisher.ts';

type Call = { [M in Method]: { method: M; params: Params<M> } }[Method];
type NoWorld = Exclude<WorkbenchState, { phase: 'open' }>;

/** The API over one data folder, which it keeps locked until it is closed. */
export class Workbench {
  readonly dataDir: string;
  readonly states = new StatePublisher(() => this.#state());
  readonly #launch: LaunchOptions;
  readonly #lock: FolderLock;
  readonly #folder: ClusterFolder;
  #current: LiveWorld | NoWorld;
  /** Creating, opening, deleting and closing take turns. This is the end of the last turn. */
  #settled: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** A saved cluster waits for `openCluster`. */
  constructor(dataDir: string, launch: LaunchOptions = {}) {
    this.dataDir = dataDir;
    this.#launch = launch;
    this.#lock = new FolderLock(dataDir);
    this.#folder = new ClusterFolder(dataDir);
    this.#current = { phase: this.holdsCluster ? 'opening' : 'empty' };
  }

  get holdsCluster(): boolean {
    return this.#folder.holdsCluster;
  }

  /** Trusts neither argument, and never rejects. */
  async call<M extends Method>(method: M, input: Input<M>): Promise<Outcome<Results[M]>> {
    try {
      if (!Object.hasOwn(PARAMETERS, method)) throw new UserError(`The API has no method ${method}.`);
      const call = { method, params: PARAMETERS[method].parse(input) } as Call;
      return { ok: true, value: (await this.#dispatch(call)) as Results[M] };
    } catch (error) {
      return { ok: false, failure: failureOf(error) };
    }
  }

  /** Stops the cluster cleanly, and gives the folder up. */
  async close(): Promise<void> {
    await this.#inTurn(async () => {
      this.#closed = true;
      await this.#closeWorld();
      this.#lock.release();
    });
  }

  async #dispatch(call: Call): Promise<Results[Method]> {
    if (call.method === 'createCluster') return this.#inTurn(() => this.#create(call.params));
    if (call.method === 'openCluster') return this.#inTurn(() => this.#reopen());
    if (call.method === 'deleteCluster') return this.#inTurn(() => this.#delete());
    await this.#settled;
    if (call.method === 'getState') return this.#state();
    const current = this.#current;
    if (!(current instanceof LiveWorld)) {
      throw new UserError(current.phase === 'failed' ? current.failure.message : 'No cluster is open.');
    }
    return current.call(call.method, call.params);
  }

  #inTurn(step: () => Promise<void>): Promise<null> {
    const turn = this.#settled.then(async () => {
      if (this.#closed) throw new UserError('Brokerlab is shutting down.');
      await step();
      return null;
    });
    this.#settled = turn.catch(() => {});
    return turn;
  }

  /** The phase stays `empty` meanwhile, so that a form which is refused keeps what was typed into it. */
  #create(spec: ClusterSpec): Promise<void> {
    return this.#folder.create(() => this.#openWorld(spec));
  }

  async #reopen(): Promise<void> {
    if (this.#current instanceof LiveWorld) return;
    if (!this.holdsCluster) throw new UserError(`${this.dataDir} holds no cluster.`);
    this.#become({ phase: 'opening' });
    try {
      await this.#openWorld();
    } catch (error) {
      this.#become({ phase: 'failed', failure: failureOf(error) });
      throw error;
    }
  }

  async #delete(): Promise<void> {
    await this.#closeWorld();
    this.#folder.delete();
  }

  async #openWorld(spec?: ClusterSpec): Promise<void> {
    const options = { ...this.#launch, folder: this.#folder.path, spec };
    this.#become(await LiveWorld.open(options, this.states.invalidate));
  }

  async #closeWorld(): Promise<void> {
    const current = this.#current;
    this.#current = { phase: 'empty' };
    if (current instanceof LiveWorld) await current.close();
    this.states.invalidate();
  }

  #become(next: LiveWorld | NoWorld): void {
    this.#current = next;
    this.states.invalidate();
  }

  #state(): WorkbenchState {
    return this.#current instanceof LiveWorld ? { phase: 'open', ...this.#current.state() } : this.#current;
  }
}
