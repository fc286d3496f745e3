import type { AdminCommand } from '../../../shared/cluster/admin-commands.ts';
import type { Params, Results, WorldMethod } from '../../../shared/api.ts';
import type { Command, CommandResult } from '../../../shared/commands.ts';
import type { GroupCommand } from '../../../shared/groups/commands.ts';
import type { OpenState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Ledger } from '../../ledger/ledger.ts';
import { guardedDial, readOnlyError } from '../../protocol/security/read-only.ts';
import type { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import { all, sleep, type Task } from '../../runtime/task.ts';
import { IN_MEMORY } from '../../storage/database.ts';
import { DeferredWrites } from '../../storage/deferred-writes.ts';
import { isForAdmin, isForConsumers, isForGroups, isForProducers } from '../command-kinds.ts';
import { Consumers } from '../consumers/consumers.ts';
import { CONSUMER_QUERIES } from '../consumers/queries.ts';
import { Sinks } from '../consumers/sinks.ts';
import { openWorldDatabase } from '../saved/database.ts';
import { GroupWatch } from '../groups/group-watch.ts';
import { GROUP_QUERIES } from '../groups/queries.ts';
import { runGroupCommand } from '../groups/reset.ts';
import { runAdminCommand } from '../operator/admin-commands.ts';
import { Producers } from '../producers/producers.ts';
import { PRODUCER_QUERIES } from '../producers/queries.ts';
import { Pulse } from '../pulse.ts';
import type { Queries, Query } from '../query.ts';
import { countEach } from '../records/count.ts';
import { BROWSING_QUERIES } from '../records/queries.ts';
import { pauseActors, Roster } from '../roster.ts';
import type { ClientContext } from '../context.ts';
import { Timeline } from '../timeline/timeline.ts';
import { fetchSource } from './fetch-source.ts';
import { Lookout } from './lookout.ts';
import { REMOTE_TIMEOUTS, RemoteCluster, type Endpoint } from './remote-cluster.ts';

interface RemoteContext extends ClientContext {
  readonly cluster: RemoteCluster;
}

const QUERIES: Partial<Queries<Query, RemoteContext>> = {
  ...BROWSING_QUERIES,
  ...PRODUCER_QUERIES,
  ...CONSUMER_QUERIES,
  ...GROUP_QUERIES,
  *countRecords({ cluster }, { of }) {
    const partitionCountOf = (topic: string): number => cluster.topic(topic)?.partitions.length ?? 0;
    return countEach(of, partitionCountOf, (ranges) => cluster.countRecords(ranges));
  },
  *describeTopicDefaults({ cluster }) {
    return { ...cluster.topicSurvey.inherited };
  },
};

const FAULT = /^(producer\.crash|consumer\.(crash|arm)|sink\.down)$/;
/** Refused at once while locked, to spare the wait. What keeps the cluster safe is the guard on each request. */
const WRITE =
  /^(topic|broker|group)\.|^producer\.(send|start|begin|commit|abort)|^consumer\.(start|restart|step)/;
/** Brokers learn of a change a moment after the controller has made it. */
const SETTLING_MS = 300;
const NOTHING_TO_SEE = {
  terminals: [],
  traffic: { links: [], messages: [], outsideClients: [] },
  lastEventId: 0,
  timelineRevision: 0,
};

export interface RemoteOptions {
  /** Killing it ends the world. */
  readonly clock: Process;
  readonly random: Random;
  readonly endpoint: Endpoint;
  /** Keeps the actors and their code. Records that they read stay in memory. */
  readonly databasePath: string;
}

/** The user's actors, and the commands and queries that need only Kafka's protocol, on a real cluster. */
export class RemoteWorld {
  readonly #context: RemoteContext;
  readonly #pulse: Pulse;
  readonly #lookout: Lookout;
  readonly #producers: Producers;
  readonly #consumers: Consumers;
  readonly #noVerdicts: OpenState['ledger'];
  /** The group that was last asked about, which is likely the one on screen. */
  #groupInView = '';

  constructor({ clock, random, endpoint, databasePath }: RemoteOptions) {
    const [database, scratch] = [openWorldDatabase(databasePath), openWorldDatabase(IN_MEMORY)];
    clock.onExit(() => [database, scratch].forEach((each) => each.close()));
    pauseActors(database);
    // Saves that wait hold only whether an actor runs, which the next opening forgets anyway.
    const writes = new DeferredWrites(database, clock, () => {});
    const scratchWrites = new DeferredWrites(scratch, clock, () => {});
    const dial = guardedDial(clock, endpoint.dialFrom(clock), () => true);
    const cluster = new RemoteCluster(endpoint, { process: clock, dial, random: random.fork('survey') });
    // It hears no broker, so it gives no verdicts. It only tells a sink which records it has had before.
    const ledger = new Ledger(clock, scratchWrites);
    this.#noVerdicts = ledger.counters();
    const timeline = new Timeline(clock, scratchWrites.sibling());
    const groups = new GroupWatch(clock);
    groups.attach(cluster);
    this.#context = {
      clock,
      random: random.fork('actors'),
      operatorRandom: random.fork('operator'),
      operatorSettings: REMOTE_TIMEOUTS,
      cluster,
      batches: fetchSource(cluster),
      ledger: {
        watchProducer: () => () => {},
        watchConsumer: (name, group) => ledger.watchConsumer(name, group),
        onceReadable: () => {},
        forgetGroup: (group) => ledger.forgetGroup(group),
      },
      producers: new Roster(database, 'producer'),
      sinks: new Sinks(scratchWrites, timeline),
      timeline,
      groups,
      lowLevelSteps: new Map(),
      writes,
    };
    this.#pulse = new Pulse(clock);
    this.#lookout = new Lookout(clock, () => this.#look());
    this.#producers = new Producers(this.#context);
    this.#consumers = new Consumers(this.#context);
  }

  /** Throws unless the cluster answers. */
  *open(onChange: () => void): Task {
    yield* this.#lookout.now();
    for (const signal of [this.#pulse.signal, this.#lookout.looked]) signal.listen(onChange);
  }

  /** Whoever reads it is looking, so the cluster is asked once more. */
  state(): OpenState {
    const { cluster, groups, clock } = this.#context;
    this.#lookout.want();
    const [status, listed] = [cluster.status(), cluster.groups()];
    const [nowMs, wallMs] = [clock.nowMs(), clock.wallMs()];
    return {
      ...NOTHING_TO_SEE,
      ledger: this.#noVerdicts,
      cluster: status,
      groups: groups.statuses(listed, status),
      producers: this.#producers.statuses(),
      consumers: this.#consumers.statuses(listed),
      sinks: this.#consumers.sinkStatuses(),
      remote: cluster.standing,
      clock: {
        paused: false,
        speed: 1,
        nowMs,
        wallMs,
        heldBy: null,
        canFastForward: false,
        waitingCommands: 0,
      },
    };
  }

  *query<M extends WorldMethod>(method: M, params: Params<M>): Task<Results[M]> {
    const answer = QUERIES[method as Query];
    if (!answer) throw new UserError('A real cluster cannot show or do that.');
    if (method === 'listLagHistory' || method === 'previewReset')
      this.#groupInView = (params as { group: string }).group;
    if (method === 'previewReset') yield* this.#lookout.now();
    else if (method in BROWSING_QUERIES) yield* this.#lookout.ifStale();
    return (yield* answer(this.#context, params as never)) as Results[M];
  }

  *run(command: Command, isLocked: boolean): Task<CommandResult> {
    if (isLocked && WRITE.test(command.type)) throw readOnlyError();
    try {
      if (isForGroups(command) || isForAdmin(command)) return yield* this.#change(command);
      if (FAULT.test(command.type) || !(isForProducers(command) || isForConsumers(command)))
        throw new UserError('A real cluster takes no faults, and has no terminal or ledger.');
      if (isForProducers(command)) return yield* this.#producers.run(command);
      yield* this.#consumers.run(command);
      return null;
    } finally {
      this.#pulse.quicken();
    }
  }

  /** Ends the streams, and lets the consumers leave their groups. */
  *stopActors(): Task {
    yield* all([
      ...this.#producers.names.map((name) => this.#producers.run({ type: 'producer.stop', name })),
      ...this.#consumers.names.map((name) => this.#consumers.run({ type: 'consumer.stop', name })),
    ] as Task<unknown>[]);
  }

  *close(): Task {
    yield* all([this.#producers.close(), this.#consumers.close()]);
  }

  /** It is planned on a fresh picture, and the state shows what it did. */
  *#change(command: AdminCommand | GroupCommand): Task<null> {
    if (isForGroups(command)) this.#groupInView = command.group;
    yield* this.#lookout.now();
    yield* isForGroups(command)
      ? runGroupCommand(this.#context, command)
      : runAdminCommand(this.#context, command);
    yield* sleep(this.#context.clock, SETTLING_MS);
    if ('topic' in command && command.topic) this.#context.cluster.topicSurvey.doubt(command.topic);
    yield* this.#lookout.quietly(this.#lookout.now());
    return null;
  }

  *#look(): Task {
    const { cluster, groups } = this.#context;
    const own = this.#consumers.statuses(cluster.groups()).map(({ spec }) => spec.group);
    yield* cluster.look([this.#groupInView, ...own]);
    groups.sample(cluster);
  }
}
