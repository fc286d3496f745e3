import type { Params, Results } from '../../shared/api.ts';
import type { Command, CommandResult } from '../../shared/commands.ts';
import type { WorldState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import { Cluster, EVERY_CLIENT, OUTSIDE_HOST } from '../cluster/cluster.ts';
import { Process, type Host } from '../runtime/process.ts';
import type { Signal } from '../runtime/signal.ts';
import { all, type Task } from '../runtime/task.ts';
import { openContext, type WorldOptions } from './open-context.ts';
import { capture, type Capture } from './saved/capture.ts';
import { isForAdmin, isForConsumers, isForGroups, isForProducers, isForTerminal } from './command-kinds.ts';
import { Consumers } from './consumers/consumers.ts';
import { runGroupCommand } from './groups/reset.ts';
import { runAdminCommand } from './operator/admin-commands.ts';
import { Producers } from './producers/producers.ts';
import { Pulse } from './pulse.ts';
import { QUERIES } from './queries.ts';
import type { Query } from './query.ts';
import type { WorldContext } from './context.ts';
import { TERMINAL_HOST } from './terminal/tab.ts';
import { topicNames } from './traffic/topic-names.ts';
import { Traffic } from './traffic/traffic.ts';

/** One cluster with its actors, sinks and ledger. */
export class World {
  readonly #context: WorldContext;
  readonly #pulse: Pulse;
  readonly #producers: Producers;
  readonly #consumers: Consumers;
  #isClosing = false;
  #waitingCommands = 0;

  /** Returns once the cluster takes writes. If it throws, it has left nothing open. */
  static *open(options: WorldOptions): Task<World> {
    // Every timer of the world's own runs on this, and so ends with it.
    const clock = new Process(options.runtime.clock, 'world');
    options.runtime.onHalt?.(() => clock.kill());
    try {
      const pulse = new Pulse(clock);
      return new World(yield* openContext(options, clock, pulse), pulse);
    } catch (error) {
      clock.kill();
      throw error;
    }
  }

  private constructor(context: WorldContext, pulse: Pulse) {
    this.#context = context;
    this.#pulse = pulse;
    this.#producers = new Producers(context);
    this.#consumers = new Consumers(context);
  }

  /** The state may have changed. It comes ten times a second at most. */
  get changed(): Signal {
    return this.#pulse.signal;
  }

  /** For clients beside the actors, such as those of a test. */
  get cluster(): Cluster {
    return this.#context.cluster;
  }

  get traffic(): Traffic {
    return this.#context.traffic;
  }

  get waitingCommands(): number {
    return this.#waitingCommands;
  }

  /**
   * A step runs on until a message that is not routine leaves or lands, or the timeline has news.
   * This gives the test of that, for whoever drives the clock.
   */
  beginStep(): () => boolean {
    const { traffic, timeline } = this.#context;
    const [sightCount, revision] = [traffic.sightCount, timeline.revision];
    return () => traffic.sightCount !== sightCount || timeline.revision !== revision;
  }

  state(): WorldState {
    const { cluster, ledger, timeline, traffic } = this.#context;
    const [status, groups] = [cluster.status(), cluster.groups()];
    const consumers = this.#consumers.statuses(groups);
    return {
      cluster: status,
      groups: this.#context.groups.statuses(groups, status, ledger),
      producers: this.#producers.statuses(),
      consumers,
      sinks: this.#consumers.sinkStatuses(),
      terminals: this.#context.terminals.statuses(),
      ledger: ledger.counters(),
      traffic: traffic.status(topicNames(status.topics)),
      lastEventId: timeline.lastId,
      timelineRevision: timeline.revision,
    };
  }

  *call<M extends Query | 'run'>(method: M, params: Params<M>): Task<Results[M]> {
    this.#checkOpen();
    const result =
      method === 'run' ? this.run(params as Command) : this.#query(method as Query, params as Params<Query>);
    return (yield* result) as Results[M];
  }

  /** Returns once the command has taken effect. */
  *run(command: Command): Task<CommandResult> {
    this.#checkOpen();
    this.#pulse.quicken();
    this.#waitingCommands++;
    try {
      if ('bothWays' in command) this.#checkLink(command);
      if (isForProducers(command)) return yield* this.#producers.run(command);
      if (isForConsumers(command)) yield* this.#consumers.run(command);
      else if (command.type === 'message.drop') this.#drop(command.messageId);
      else if (command.type === 'ledger.clear') this.#context.ledger.clear();
      else if (isForGroups(command)) yield* runGroupCommand(this.#context, command);
      else if (isForTerminal(command)) yield* this.#context.terminals.run(this.#context, command);
      else if (isForAdmin(command)) yield* runAdminCommand(this.#context, command);
      else yield* this.#context.cluster.run(command);
      return null;
    } finally {
      this.#waitingCommands--;
      this.#pulse.quicken();
    }
  }

  /** Copies its databases into a folder of the machine. */
  capture(folder: string): Capture {
    this.#checkOpen();
    return capture(this.#context, folder);
  }

  *close(): Task {
    const { cluster, writes, ledger, timeline, clock } = this.#context;
    this.#isClosing = true;
    this.#context.files.unpin(new UserError('The cluster was closed meanwhile.'));
    writes.flush();
    yield* all([this.#producers.close(), this.#consumers.close(), this.#context.terminals.close()]);
    try {
      yield* cluster.close();
    } finally {
      ledger.flush();
      timeline.flush();
      clock.kill();
    }
  }

  #query<M extends Query>(method: M, params: Params<M>): Task<Results[M]> {
    return QUERIES[method](this.#context, params);
  }

  #drop(messageId: number): void {
    const { traffic, timeline } = this.#context;
    timeline.add({ type: 'message-dropped', message: traffic.drop(messageId) });
  }

  /** The cluster knows its nodes, but not which clients there are. */
  #checkLink({ from, to }: { from: Host; to: Host }): void {
    const names = [
      EVERY_CLIENT,
      OUTSIDE_HOST,
      TERMINAL_HOST,
      ...this.#producers.names,
      ...this.#consumers.names,
    ];
    const stranger = [from, to].find((end) => typeof end === 'string' && !names.includes(end));
    if (stranger === undefined) return;
    throw new UserError(`There is no client "${stranger}". Choose a node's id, or from ${names.join(', ')}.`);
  }

  #checkOpen(): void {
    if (this.#isClosing) throw new UserError('The cluster is closing.');
  }
}
