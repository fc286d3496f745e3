import type { Params, Results, WorldMethod } from '../../../shared/api.ts';
import type { Command } from '../../../shared/commands.ts';
import type { ConnectionSpec, Secrets } from '../../../shared/connections/connection.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { ScopeEntry, ScopeState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import { guardedDial, readOnlyError } from '../../protocol/security/read-only.ts';
import { sleep } from '../../runtime/task.ts';
import type { RemoteWorld } from '../../world/remote/remote-world.ts';
import { FAREWELL_MS } from '../../world/context.ts';
import { LiveProcess } from '../live-process.ts';
import type { Endpoint, Intent, Scope } from '../scope.ts';
import type { Scopes } from '../scopes.ts';
import { endpointFor, needsSecrets } from './endpoint.ts';

type NoWorld = Exclude<ScopeState, { phase: 'open' }>;

interface Open {
  readonly phase: 'open';
  readonly host: LiveProcess;
  readonly world: RemoteWorld;
  readonly endpoint: Endpoint;
}

/** A saved connection to a real cluster. An edit replaces it. Its owner sees to it that changes take turns. */
export class Connection implements Scope {
  readonly id: string;
  readonly spec: ConnectionSpec;
  secrets: Secrets | undefined;
  readonly #scopes: Scopes;
  #current: Open | NoWorld = { phase: 'stopped' };
  /** While `locking`, commands are refused and consumers may still leave their groups. */
  #lock: 'locked' | 'locking' | 'unlocked' = 'locked';

  constructor(id: string, spec: ConnectionSpec, scopes: Scopes) {
    this.id = id;
    this.spec = spec;
    this.#scopes = scopes;
  }

  get engine(): never {
    throw new UserError('Only a cluster of your own can do that.');
  }

  entry(): ScopeEntry {
    const { phase } = this.#current;
    const lacksSecrets = phase === 'failed' && !this.secrets && needsSecrets(this.spec);
    const connection = { isLocked: this.#lock !== 'unlocked', lacksSecrets };
    return { id: this.id, kind: 'remote', name: this.spec.name, phase, connection };
  }

  state(): ScopeState {
    return this.#current.phase === 'open' ? { phase: 'open', ...this.#current.world.state() } : this.#current;
  }

  endpoint(intent: Intent): Endpoint {
    const { endpoint } = this.#open;
    if (intent === 'write' && this.#lock !== 'unlocked') throw readOnlyError();
    return endpoint;
  }

  async call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    const { host, world } = this.#open;
    if (method !== 'run') return host.run(world.query(method, params));
    return (await host.run(world.run(params as Command, this.#lock !== 'unlocked'))) as Results[M];
  }

  async open(databasePath: string, findSecrets: () => Promise<Secrets | undefined>): Promise<void> {
    if (this.#current.phase === 'open') return;
    this.#become({ phase: 'opening' });
    const host = new LiveProcess('connection');
    try {
      const direct = await endpointFor(this.spec, await findSecrets());
      // Every client of this connection dials through here, and none has another way.
      const endpoint: Endpoint = {
        bootstrapServers: direct.bootstrapServers,
        dialFrom: (process) => guardedDial(process, direct.dialFrom(process), () => this.#lock === 'locked'),
      };
      const { RemoteWorld } = await import('../../world/remote/remote-world.ts');
      const world = new RemoteWorld({ clock: host.process, random: host.random, endpoint, databasePath });
      await host.run(world.open(() => this.#scopes.changed(this.id)));
      this.#become({ phase: 'open', host, world, endpoint });
    } catch (error) {
      host[Symbol.dispose]();
      this.#become({ phase: 'failed', failure: failureOf(error) });
      throw error;
    }
  }

  async setLocked(locked: boolean): Promise<void> {
    const { host, world } = this.#open;
    try {
      if (!locked || this.#lock === 'locked') return;
      this.#lock = 'locking';
      await Promise.race([host.run(world.stopActors()), host.run(sleep(host.process, FAREWELL_MS))]);
    } finally {
      this.#lock = locked ? 'locked' : 'unlocked';
      this.#scopes.changed();
    }
  }

  /** It is locked again afterwards. */
  async close(): Promise<void> {
    const current = this.#current;
    this.#become({ phase: 'stopped' });
    if (current.phase !== 'open') return;
    try {
      await current.host.run(current.world.close());
    } finally {
      this.#lock = 'locked';
      current.host[Symbol.dispose]();
      this.#scopes.changed();
    }
  }

  get #open(): Open {
    if (this.#current.phase === 'open') return this.#current;
    throw new UserError(`${this.spec.name} is not connected. Choose it in the list of clusters first.`);
  }

  #become(next: Open | NoWorld): void {
    this.#current = next;
    this.#scopes.changed();
  }
}
