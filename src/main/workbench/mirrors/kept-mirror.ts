import type { MirrorSpec, MirrorView } from '../../../shared/api/mirrors.ts';
import type { MirrorStatus } from '../../../shared/mirror/mirror.ts';
import { failureOf } from '../../../shared/outcome.ts';
import { Mirror } from '../../client/mirror/mirror.ts';
import { planOf } from '../../world/mirror-plan.ts';
import { endpointOf } from '../clients.ts';
import type { Scopes } from '../scopes.ts';
import { Bridge } from './bridge.ts';

interface Life {
  readonly bridge: Bridge;
  readonly mirror: Mirror;
  /** What stood behind the two scopes when it began. A cluster that is reopened is another. */
  readonly worlds: readonly object[];
  hasBegun: boolean;
}

/** A saved mirror. While it is wanted, it runs whenever its two clusters let it. */
export class KeptMirror {
  readonly id: string;
  readonly spec: MirrorSpec;
  readonly #scopes: Scopes;
  #wish: 'running' | 'stopped' | 'crashed';
  #life: Life | undefined;
  #ending: Promise<unknown> = Promise.resolve();
  #lastStatus: MirrorStatus | null = null;
  #obstacle: string | null = null;

  constructor(id: string, spec: MirrorSpec, isWanted: boolean, scopes: Scopes) {
    this.id = id;
    this.spec = spec;
    this.#wish = isWanted ? 'running' : 'stopped';
    this.#scopes = scopes;
  }

  get isWanted(): boolean {
    return this.#wish === 'running';
  }

  view(): MirrorView {
    const { id, spec } = this;
    if (this.#life?.hasBegun) {
      const status = this.#life.mirror.status();
      return { id, spec, state: 'running', problem: status.problem, status };
    }
    const problem = this.isWanted ? this.#obstacle : null;
    const state = !this.isWanted ? this.#wish : problem ? 'waiting' : 'starting';
    return { id, spec, state, problem, status: this.#lastStatus };
  }

  /** Throws if it cannot begin, and is then as it was. */
  async start(): Promise<void> {
    const before = this.#wish;
    this.#wish = 'running';
    this.#obstacle = null;
    try {
      await this.#begin();
    } catch (error) {
      if (this.isWanted) this.#wish = before;
      throw error;
    }
  }

  stop(): Promise<unknown> {
    this.#wish = 'stopped';
    return this.#end(true);
  }

  crash(): Promise<unknown> {
    this.#wish = 'crashed';
    return this.#end(false);
  }

  /** Follows its clusters as they close, open, lock and unlock. */
  async supervise(): Promise<void> {
    if (!this.isWanted) return;
    try {
      const worlds = this.#worlds();
      if (this.#life?.worlds.some((world, index) => world !== worlds[index])) void this.#end(true);
    } catch (error) {
      this.#obstacle = failureOf(error).message;
      return void this.#end(true);
    }
    await this.#begin().catch((error: unknown) => (this.#obstacle = failureOf(error).message));
  }

  #worlds(): object[] {
    const [from, to] = [this.#scopes.get(this.spec.from), this.#scopes.get(this.spec.to)];
    return [from.endpoint?.('read') ?? from.engine, to.endpoint?.('write') ?? to.engine];
  }

  async #begin(): Promise<void> {
    await this.#ending;
    if (this.#life || !this.isWanted) return;
    const source = endpointOf(this.#scopes.get(this.spec.from), 'read');
    const target = endpointOf(this.#scopes.get(this.spec.to), 'write');
    const [plan, worlds, bridge] = [planOf(this.spec), this.#worlds(), new Bridge()];
    const mirror = new Mirror(bridge.end(source), bridge.end(target), plan);
    const life = (this.#life = { bridge, mirror, worlds, hasBegun: false as boolean });
    try {
      await bridge.run(mirror.start());
      life.hasBegun = true;
      this.#obstacle = null;
    } catch (error) {
      if (this.#life === life) await this.#end(false);
      throw error;
    }
  }

  #end(isGentle: boolean): Promise<unknown> {
    const life = this.#life;
    if (!life) return this.#ending;
    this.#life = undefined;
    const { bridge, mirror, hasBegun } = life;
    const finish = (): void => {
      if (hasBegun) this.#lastStatus = mirror.status();
      bridge[Symbol.dispose]();
    };
    if (isGentle && hasBegun) this.#ending = bridge.run(mirror.stop()).finally(finish);
    else finish();
    if (hasBegun) this.#lastStatus = mirror.status();
    return this.#ending;
  }
}
