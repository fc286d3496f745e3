import { isDeepStrictEqual } from 'node:util';
import type {
  ConsumerCommand,
  ConsumerSpec,
  ConsumerStatus,
  CrashPlan,
} from '../../../shared/actors/consumer.ts';
import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import { resolveConsumerSettings } from '../../../shared/settings/consumer.ts';
import { all, type Task } from '../../runtime/task.ts';
import { Roster } from '../roster.ts';
import { FAREWELL_MS, refuseSettings, type Stage } from '../stage.ts';
import { clientSettingsOf, ConsumerActor } from './consumer-actor.ts';

/** Long enough for a coordinator that was killed to be replaced. */
const STOP_TIMEOUT_MS = 30_000;

interface Saved {
  spec: ConsumerSpec;
  isRunning: boolean;
  armedCrash: CrashPlan | null;
}

/** A world's consumers, and the commands that act on them. Those that ran when it closed run when it opens. */
export class Consumers {
  readonly #stage: Stage;
  readonly #roster: Roster<ConsumerActor, Saved>;
  #isClosing = false;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#roster = new Roster(stage.writes.database, 'consumer');
    for (const { spec, isRunning, armedCrash } of this.#roster.load()) {
      const consumer = this.#add(spec);
      consumer.arm(armedCrash);
      if (isRunning) consumer.start();
    }
  }

  get names(): string[] {
    return this.#roster.names;
  }

  statuses(groups: readonly GroupStatus[]): ConsumerStatus[] {
    return this.#roster.all.map((consumer) => consumer.status(groups));
  }

  *run(command: ConsumerCommand): Task {
    if (command.type === 'consumer.save') return yield* this.#save(command.consumer);
    if (command.type === 'sink.clear') {
      this.#stage.sinks.clear(command.group);
      return this.#stage.ledger.forgetGroup(command.group);
    }
    const consumer = this.#roster.get(command.name);
    switch (command.type) {
      case 'consumer.start':
        return yield* this.#start(consumer);
      case 'consumer.stop':
        return yield* consumer.stop(STOP_TIMEOUT_MS);
      case 'consumer.restart':
        yield* consumer.stop(STOP_TIMEOUT_MS);
        return yield* this.#start(consumer);
      case 'consumer.crash':
        return consumer.crash();
      case 'consumer.arm':
        return consumer.arm(command.crash);
      case 'consumer.delete':
        this.#roster.delete(command.name);
        return yield* consumer.stop(FAREWELL_MS);
    }
  }

  *close(): Task {
    this.#isClosing = true;
    yield* all(this.#roster.all.map((consumer) => consumer.stop(FAREWELL_MS)));
  }

  *#save(spec: ConsumerSpec): Task {
    refuseSettings(spec.settings, {
      'group.id': 'choose its group',
      'enable.auto.commit': 'choose its commit mode',
    });
    resolveConsumerSettings(clientSettingsOf(spec));
    const known = this.#roster.find(spec.name);
    const isRunning = known?.isRunning ?? false;
    this.#roster.save(spec.name, { spec, isRunning, armedCrash: known?.armedCrash ?? null });
    const consumer = known ?? this.#add(spec);
    if (!isDeepStrictEqual({ ...consumer.spec, workMs: spec.workMs }, spec))
      yield* consumer.stop(STOP_TIMEOUT_MS);
    consumer.spec = spec;
    consumer.changed.notify();
    if (isRunning) yield* this.#start(consumer);
  }

  /** It may have been deleted, or the world closed, while its last life was stopping. */
  *#start(consumer: ConsumerActor): Task {
    if (!consumer.isRunning) yield* consumer.stop(STOP_TIMEOUT_MS);
    if (this.#isPresent(consumer)) consumer.start();
  }

  #isPresent(consumer: ConsumerActor): boolean {
    return !this.#isClosing && this.#roster.find(consumer.spec.name) === consumer;
  }

  #add(spec: ConsumerSpec): ConsumerActor {
    const consumer = new ConsumerActor(this.#stage, spec);
    const save = (): void => {
      const { spec, isRunning, armedCrash } = consumer;
      if (this.#isPresent(consumer)) this.#roster.save(spec.name, { spec, isRunning, armedCrash });
    };
    consumer.changed.listen(() => this.#stage.writes.defer(save));
    return this.#roster.add(spec.name, consumer);
  }
}
