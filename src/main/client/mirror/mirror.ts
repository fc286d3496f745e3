import type { GroupCheckpoint, MirrorOptions, MirrorStatus } from '../../../shared/mirror/mirror.ts';
import { until } from '../../runtime/signal.ts';
import type { Process } from '../../runtime/process.ts';
import { sleep, start, wait, type Task } from '../../runtime/task.ts';
import { UserError } from '../../../shared/user-error.ts';
import { ClientError } from '../errors.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { apply, commitsIn, translate } from './groups.ts';
import { Relay } from './relay.ts';
import { attempt, Side, type End } from './side.ts';
import { Survey } from './survey.ts';

const SURVEY_MS = 2000;
const SAVE_MS = 1000;
const FAREWELL_MS = 5000;

export interface MirrorPlan extends MirrorOptions {
  readonly isTopicWanted: (name: string) => boolean;
  readonly isGroupWanted: (id: string) => boolean;
}

/**
 * Keeps copying one cluster's topics to another, at least once. It only reads the source, and keeps its progress
 * on the target, so killing its process loses nothing.
 */
export class Mirror {
  readonly #process: Process;
  readonly #source: Side;
  readonly #target: Side;
  readonly #plan: MirrorPlan;
  readonly #relay: Relay;
  readonly #survey: Survey;
  /** By group. They outlast the source, which is when they are needed. */
  readonly #checkpoints = new Map<string, GroupCheckpoint[]>();
  /** By chore. */
  readonly #problems = new Map<string, string>();

  constructor(source: End, target: End, plan: MirrorPlan) {
    this.#process = source.environment.process;
    this.#source = new Side(source);
    this.#target = new Side(target);
    this.#plan = plan;
    this.#relay = new Relay(this.#source, this.#target);
    this.#survey = new Survey(this.#source, this.#target, plan);
  }

  /** Throws if it cannot begin. From then on it waits out whatever goes wrong, and says so in its status. */
  *start(): Task {
    yield* this.#look();
    start(this.#repeat('survey', SURVEY_MS, () => this.#look()));
    start(this.#repeat('ends', SAVE_MS, () => this.#measure()));
    for (const [chore, side] of Object.entries({ source: this.#source, target: this.#target }))
      start(this.#repeat(chore, SURVEY_MS, () => this.#recall(side)));
    start(this.#repeat('journal', SAVE_MS, () => this.#survey.save()));
    start(this.#repeat('groups', this.#plan.checkpointMs, () => this.#checkpoint()));
    start(this.#measure());
  }

  /** Says whether its progress was saved in full, so that the next start repeats nothing. Then kill its process. */
  stop(): Task<boolean> {
    this.#relay.halt();
    return wait((resume) => {
      this.#process.after(FAREWELL_MS, () => resume(false));
      start(this.#finish(), resume);
    });
  }

  status(): MirrorStatus {
    const { flows } = this.#relay;
    const partitions = flows.map((flow) => flow.status());
    const [problem = null] = [
      ...this.#problems.values(),
      ...partitions.flatMap(({ problem }) => problem ?? []),
    ];
    return {
      records: flows.reduce((sum, { records }) => sum + records, 0),
      lag: partitions.reduce((sum, { lag }) => sum + lag, 0),
      partitions,
      checkpoints: [...this.#checkpoints.values()].flat(),
      leftOut: [...this.#survey.leftOut, ...flows.flatMap(({ rewinding }) => rewinding ?? [])],
      problem,
    };
  }

  *#finish(): Task<boolean> {
    const relay = this.#relay;
    yield* until(this.#process, [relay.changed], () => relay.isSettled, FAREWELL_MS / 2);
    return !(yield* attempt(this.#survey.save())) && relay.isSettled;
  }

  *#repeat(chore: string, periodMs: number, work: () => Task): Task {
    for (;;) {
      yield* sleep(this.#process, periodMs);
      try {
        yield* work();
        this.#problems.delete(chore);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.#problems.set(chore, error.message);
      }
    }
  }

  *#look(): Task {
    this.#relay.carry(yield* this.#survey.look(this.#plan.isTopicWanted));
  }

  /** Fetches tell the source's ends too, but there are none while the target takes nothing. */
  *#measure(): Task {
    for (const [flow, end] of yield* this.#source.offsets(this.#relay.flows, 'latest')) flow.sourceEnd = end;
  }

  /** Only while a flow is stuck, whose own problem says enough if this fails too. */
  *#recall(side: Side): Task {
    if (this.#relay.flows.some(({ doubt, problem }) => doubt || problem))
      yield* attempt(side.dropLostEpochs());
  }

  *#checkpoint(): Task {
    const { flows } = this.#relay;
    const byName = new Map(flows.map((flow) => [partitionName(flow), flow]));
    const topics = new Set(flows.map(({ topic }) => topic));
    const groups = yield* commitsIn(this.#source, topics, this.#plan.isGroupWanted);
    // A broker that is down hides its groups, so one that is missing may only be out of sight.
    if (!flows.some(({ problem }) => problem))
      for (const group of this.#checkpoints.keys()) if (!groups.has(group)) this.#checkpoints.delete(group);
    let failure: ClientError | undefined;
    for (const [group, commits] of groups) {
      const translated =
        commits instanceof ClientError ? commits : translate(group, commits, byName, this.#plan);
      const outcome =
        this.#plan.syncGroups && Array.isArray(translated)
          ? yield* attempt(apply(this.#target, group, translated))
          : translated;
      if (outcome instanceof ClientError) failure = outcome;
      else this.#checkpoints.set(group, outcome);
    }
    if (failure) throw failure;
  }
}
