import type { Route } from '../../shared/faults/reach.ts';
import type { Params, Results, WorldMethod } from '../../shared/api.ts';
import { carriesClock, TRANSIT_MS, type ClockControl } from '../../shared/clock.ts';
import type { Command, CommandResult } from '../../shared/commands.ts';
import type { OpenState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import { OPERATOR_HOST } from '../cluster/cluster.ts';
import { GuardedPorts } from '../runtime/guarded-ports.ts';
import { LiveClock } from '../runtime/live-clock.ts';
import { LivePace } from '../runtime/live-pace.ts';
import { NodeFileSystem } from '../runtime/node-file-system.ts';
import { Random } from '../runtime/random.ts';
import { toPromise, type Task } from '../runtime/task.ts';
import { tcpPorts, type Ports } from '../runtime/tcp.ts';
import type { WorldOptions } from '../world/open-context.ts';
import { World } from '../world/world.ts';
import type { Query } from '../world/query.ts';

/** Where the brokers listen and what they tell clients. Both are loopback unless given, at every launch. */
export interface BrokerHosts {
  listenHost?: string;
  advertisedHost?: string;
}

export type LaunchOptions = BrokerHosts & Pick<WorldOptions, 'onEvent'>;

/** A world on real time, files and sockets, with promises in place of tasks. */
export class LiveWorld {
  /** Settles if an event throws. The world has then ended as by `kill -9`, and the process goes on. */
  readonly crashed: Promise<UserError>;
  readonly #world: World;
  readonly #pace: LivePace;
  readonly #onChange: () => void;
  readonly #release: () => void;
  readonly #unanswered = new Set<(error: Error) => void>();
  #isClosing = false;

  private constructor(
    world: World,
    pace: LivePace,
    onChange: () => void,
    release: () => void,
    crashed: Promise<UserError>,
  ) {
    this.crashed = crashed;
    void crashed.then((error) => this.#rejectUnanswered(error));
    this.#world = world;
    this.#pace = pace;
    this.#onChange = onChange;
    this.#release = release;
  }

  /** With a spec, creates the cluster. */
  static async open(
    { ports = tcpPorts, ...options }: Omit<WorldOptions, 'runtime'> & { folder: string; ports?: Ports },
    onChange: () => void,
  ): Promise<LiveWorld> {
    const { promise: crashed, resolve: onCrashed } = Promise.withResolvers<UserError>();
    const releases: (() => void)[] = [];
    const clock = new LiveClock((error) => {
      console.error(error);
      pace.returnToRealTime();
      guardedPorts.closeAll();
      for (const each of [...releases, release]) each();
      onCrashed(
        new UserError(`The cluster was stopped by an error, and its records are kept: ${String(error)}`),
      );
    });
    const guardedPorts = new GuardedPorts(ports, clock);
    const files = new NodeFileSystem(options.folder, clock.guard);
    const pace = new LivePace(clock, onChange);
    // Messages take time only where somebody could see them travel. The workbench's own never do.
    const latencyMs = ({ caller, from, to }: Route): number =>
      pace.isRealTime || caller === OPERATOR_HOST || from === to ? 0 : TRANSIT_MS;
    const onHalt = (each: () => void): number => releases.push(each);
    const runtime = { clock, files, random: Random.unseeded(), ports: guardedPorts, latencyMs, onHalt };
    const release = (): void => {
      files.close();
      clock.stop();
    };
    try {
      const world = await Promise.race([toPromise(World.open({ runtime, ...options })), crashed]);
      if (world instanceof UserError) throw world;
      world.changed.listen(onChange);
      const { traffic } = world;
      const hold = (): void => pace.holdForOutsideClients(traffic.hasOutsideClients);
      traffic.outsideChanged.listen(hold);
      hold();
      return new LiveWorld(world, pace, onChange, release, crashed);
    } catch (error) {
      release();
      throw error;
    }
  }

  get engine(): World {
    return this.#world;
  }

  state(): OpenState {
    const clock = { ...this.#pace.status(), waitingCommands: this.#world.waitingCommands };
    return { ...this.#world.state(), clock };
  }

  call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    let answer;
    if (method === 'controlClock') answer = this.#controlClock(params as ClockControl);
    else if (method === 'run') answer = this.#run(params as Command);
    else answer = this.#answer(this.#world.call(method as Query, params as Params<Query>));
    return answer as Promise<Results[M]>;
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    this.#pace.returnToRealTime();
    try {
      await Promise.race([toPromise(this.#world.close()), this.crashed]);
    } finally {
      this.#release();
      this.#rejectUnanswered(new UserError('The cluster was closed meanwhile.'));
    }
  }

  /** Nothing wakes the tasks of a world that has ended. */
  #rejectUnanswered(error: UserError): void {
    for (const reject of this.#unanswered) reject(error);
  }

  async #controlClock(control: ClockControl): Promise<null> {
    if (!this.#isClosing) await this.#pace.control(control, () => this.#world.beginStep());
    return null;
  }

  #run(command: Command): Promise<CommandResult> {
    let isDone = false;
    const result = this.#answer(this.#world.run(command)).finally(() => {
      isDone = true;
      this.#onChange();
    });
    if (carriesClock(command)) void this.#pace.hurryUntil(() => isDone);
    this.#onChange();
    return result;
  }

  #answer<T>(task: Task<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.#unanswered.add(reject);
    toPromise(task).then(resolve, reject);
    return promise.finally(() => this.#unanswered.delete(reject));
  }
}
