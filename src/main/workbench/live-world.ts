import type { Params, Results, WorldMethod } from '../../shared/api.ts';

import type { WorldState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import { LiveClock } from '../runtime/live-clock.ts';
import { NodeFileSystem } from '../runtime/node-file-system.ts';
import { Random } from '../runtime/random.ts';
import { toPromise } from '../runtime/task.ts';
import { tcpPorts } from '../runtime/tcp.ts';
import { World, type WorldOptions } from '../world/world.ts';

/** Where the brokers listen and what they tell clients. Both are loopback unless given, at every launch. */
export interface BrokerHosts {
  listenHost?: string;
  advertisedHost?: string;
}

export type LaunchOptions = BrokerHosts & Pick<WorldOptions, 'onEvent'>;

/** A world on real time, files and sockets, with promises in place of tasks. */
export class LiveWorld {
  readonly #world: World;
  readonly #release: () => void;
  readonly #unanswered = new Set<(error: Error) => void>();

  private constructor(world: World, release: () => void) {
    this.#world = world;
    this.#release = release;
  }

  /** With a spec, creates the cluster. */
  static async open(
    options: LaunchOptions & Pick<WorldOptions, 'spec' | 'basePort'> & { folder: string },
    onChange: () => void,
  ): Promise<LiveWorld> {
    const clock = new LiveClock();
    const files = new NodeFileSystem(options.folder);
    const runtime = { clock, files, random: Random.unseeded(), ports: tcpPorts };
    const release = (): void => {
      files.close();
      clock.stop();
    };
    try {
      const world = await toPromise(World.open({ runtime, ...options }));
      world.changed.listen(onChange);
      return new LiveWorld(world, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  state(): WorldState {
    return this.#world.state();
  }

  call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    const { promise, resolve, reject } = Promise.withResolvers<Results[M]>();
    this.#unanswered.add(reject);
    toPromise(this.#world.call(method, params)).then(resolve, reject);
    return promise.finally(() => this.#unanswered.delete(reject));
  }

  async close(): Promise<void> {
    try {
      await toPromise(this.#world.close());
    } finally {
      this.#release();
      // Nothing wakes the tasks of a closed world.
      for (const reject of this.#unanswered) reject(new UserError('The cluster was closed meanwhile.'));
    }
  }
}
