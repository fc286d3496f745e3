import { rm } from 'node:fs/promises';
import type { ClusterEvent } from '../../../../shared/events/cluster.ts';
import { hasVerdict } from '../../../../shared/labs/challenge.ts';
import { PortInUseError } from '../../../../shared/port-in-use-error.ts';
import { UserError } from '../../../../shared/user-error.ts';
import { Attempt } from '../../../labs/challenge/attempt.ts';
import { LearnerProgram } from '../../../labs/challenge/learner-program.ts';
import { EventLog } from '../../../labs/event-log.ts';
import type { Lab } from '../../../labs/file/lab.ts';
import { checkPartitionCounts, checkSpending } from '../../../labs/limits.ts';
import { LabError } from '../../../labs/problem.ts';
import { clusterSpecOf, refusalOf } from '../../../labs/setup/commands.ts';
import { LiveClock } from '../../../runtime/live-clock.ts';
import { tcpPorts, type Ports } from '../../../runtime/tcp.ts';
import { LiveWorld } from '../../live-world.ts';
import { MemoryWatch } from '../slices.ts';
import { makeTemporaryFolder } from './temporary-folder.ts';

const WATCH_MS = 100;

interface ArenaOptions {
  readonly lab: Lab;
  /** Of the first broker. With 0, each takes any free one. */
  readonly port: number;
  readonly patienceMs: number;
  readonly onChange: () => void;
}

/** A live cluster in a temporary folder, with one attempt at a challenge on it. */
export class Arena {
  readonly #options: ArenaOptions;
  readonly #folder: string;
  readonly #clock = new LiveClock();
  readonly #events = new EventLog(this.#clock);
  readonly #program = new LearnerProgram(this.#clock);
  readonly #memory = new MemoryWatch();
  readonly #verdict = Promise.withResolvers<void>();
  #live: { world: LiveWorld; attempt: Attempt } | undefined;
  #watching: NodeJS.Timeout | undefined;
  #closed: Promise<void> | undefined;
  #isAdmitting = false;
  #writtenBytes = 0;

  /** Returns once programs are let in. If it throws, it has left nothing behind. */
  static async open(options: ArenaOptions): Promise<Arena> {
    const arena = new Arena(options, await makeTemporaryFolder());
    try {
      await arena.#prepare();
      return arena;
    } catch (error) {
      await arena.close();
      throw error;
    }
  }

  private constructor(options: ArenaOptions, folder: string) {
    this.#options = options;
    this.#folder = folder;
  }

  get world(): LiveWorld {
    return this.#opened().world;
  }

  get attempt(): Attempt {
    return this.#opened().attempt;
  }

  get bootstrapServers(): string {
    return this.world.engine.cluster.bootstrapServers;
  }

  /** Resolves when the attempt has passed or failed, which closing the arena makes it do. */
  get verdict(): Promise<void> {
    return this.#verdict.promise;
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#tearDown());
  }

  async #prepare(): Promise<void> {
    const { lab, patienceMs, onChange } = this.#options;
    const world = await this.#openWorld();
    const { engine } = world;
    engine.traffic.outsideChanged.listen(() => this.#program.setConnected(engine.traffic.hasOutsideClients));
    const ready = Promise.withResolvers<void>();
    const site = { clock: this.#clock, world: engine, events: this.#events, program: this.#program };
    const attempt: Attempt = new Attempt(lab, site, {
      patienceMs,
      onReady: ready.resolve,
      onChange: () => {
        if (hasVerdict(attempt.phase)) this.#verdict.resolve();
        onChange();
      },
    });
    this.#live = { world, attempt };
    this.#watching = setInterval(() => this.#watch(), WATCH_MS);
    attempt.begin();
    await Promise.race([ready.promise, this.verdict]);
    if (attempt.halt) throw new LabError(attempt.halt);
    this.#isAdmitting = true;
  }

  async #openWorld(): Promise<LiveWorld> {
    const { lab, port, onChange } = this.#options;
    // A program that is already knocking must not get in before the faults are set.
    const ports: Ports = {
      listen: (host, number, accept) =>
        tcpPorts.listen(host, number, (socket) => (this.#isAdmitting ? accept(socket) : socket.close())),
    };
    try {
      checkPartitionCounts(lab.setup.cluster);
      const spec = clusterSpecOf(lab.setup, port);
      return await LiveWorld.open({ folder: this.#folder, spec, ports, onEvent: this.#observe }, onChange);
    } catch (error) {
      throw error instanceof PortInUseError ? error : refusalOf(lab, lab.setup, ['cluster'], error);
    }
  }

  readonly #observe = (event: ClusterEvent): void => {
    if (event.type === 'batch-appended') this.#writtenBytes += event.batch.bytes.length;
    this.#program.observe(event);
    this.#events.add(event);
  };

  /** It goes on after the verdict, since the cluster stays up to be looked at, and its writers may not stop. */
  #watch(): void {
    const { world, attempt } = this.#opened();
    try {
      // Every broker may keep a copy.
      checkSpending(this.#events.count, this.#writtenBytes * this.#options.lab.setup.cluster.racks.length);
      if (!hasVerdict(attempt.phase)) this.#memory.check();
    } catch (error) {
      attempt.abandon(error);
      for (const { id, state } of world.engine.cluster.status().brokers)
        if (state === 'running')
          world.call('run', { type: 'node.act', action: 'kill', nodeId: id }).catch(attempt.abandon);
    }
  }

  async #tearDown(): Promise<void> {
    clearInterval(this.#watching);
    this.#live?.attempt.abandon(new UserError('The lab was closed meanwhile.'));
    try {
      await this.#live?.world.close();
    } finally {
      this.#clock.stop();
      await rm(this.#folder, { recursive: true, force: true });
    }
  }

  #opened(): { world: LiveWorld; attempt: Attempt } {
    if (!this.#live) throw new UserError("The lab's cluster is not open yet.");
    return this.#live;
  }
}
