import {
  consumerSchema,
  type ConsumerCommand,
  type ConsumerSpec,
  type ConsumerStatus,
  type CrashPlan,
} from '../../../shared/actors/consumer.ts';
import type { SinkCommand, SinkStatus } from '../../../shared/actors/sink.ts';
import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import { UserError } from '../../../shared/user-error.ts';
import { all, type Task } from '../../runtime/task.ts';
import { checkCode } from '../../sandbox/user-function.ts';
import { Roster } from '../roster.ts';
import { FAREWELL_MS, type ClientContext } from '../context.ts';
import { ConsumerActor } from './consumer-actor.ts';
import { changed, checked, copied, needsRestart } from './spec.ts';
import { TRANSFORM } from './transform.ts';

/** Long enough for a coordinator that was killed to be replaced. */
const STOP_TIMEOUT_MS = 30_000;

interface Saved {
  spec: ConsumerSpec;
  isRunning: boolean;
  armedCrash: CrashPlan | null;
}

/** A world's consumers, and the commands that act on them. Those that ran when it closed run when it opens. */
export class Consumers {
  readonly #context: ClientContext;
  readonly #roster: Roster<ConsumerActor, Saved>;
  #isClosing = false;

  constructor(context: ClientContext) {
    this.#context = context;
    this.#roster = new Roster(context.writes.database, 'consumer');
    for (const { spec, isRunning, armedCrash } of this.#roster.load()) {
      const consumer = this.#add(consumerSchema.parse(spec));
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

  sinkStatuses(): SinkStatus[] {
    const writers = this.#roster.all.filter(({ spec }) => spec.shape !== 'low-level' && !spec.output);
    return this.#context.sinks.statuses(writers.map(({ spec }) => spec.group));
  }

  *run(command: ConsumerCommand): Task {
    if (command.type === 'consumer.save') return yield* this.#save(command.consumer);
    if (!('name' in command)) return this.#runOnSink(command);
    const consumer = this.#roster.get(command.name);
    switch (command.type) {
      case 'consumer.change':
        return yield* this.#save(changed(consumer.spec, command));
      case 'consumer.copy':
        return yield* this.#copy(consumer, command.as);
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
      case 'consumer.seek':
        return consumer.seek(command);
      case 'consumer.step':
        if (consumer.spec.shape !== 'low-level')
          throw new UserError(
            `Consumer ${command.name} runs by itself. Only a low-level consumer takes steps.`,
          );
        yield* this.#start(consumer);
        return yield* consumer.step();
      case 'consumer.delete':
        this.#roster.delete(command.name);
        this.#context.lowLevelSteps.delete(command.name);
        return yield* consumer.stop(FAREWELL_MS);
    }
  }

  *close(): Task {
    this.#isClosing = true;
    yield* all(this.#roster.all.map((consumer) => consumer.stop(FAREWELL_MS)));
  }

  #runOnSink(command: SinkCommand): void {
    const { sinks, ledger } = this.#context;
    const { group } = command;
    if (command.type === 'sink.clear') {
      sinks.find(group)?.clear();
      return ledger.forgetGroup(group);
    }
    if (!this.sinkStatuses().some((sink) => sink.group === group))
      throw new UserError(`The group ${group} has no sink. Give it a consumer first.`);
    if (command.type === 'sink.down') sinks.open(group).goDown(command.afterWrites, command.forWrites);
    else sinks.open(group).comeBack();
  }

  *#copy(original: ConsumerActor, name: string): Task {
    if (this.#roster.find(name)) throw new UserError(`There is a consumer named ${name} already.`);
    yield* this.#save(copied(original.spec, name));
    if (original.isRunning) yield* this.#start(this.#roster.get(name));
  }

  *#save(given: ConsumerSpec): Task {
    const spec = checked(given);
    if (spec.output?.transform) yield* checkCode(TRANSFORM, spec.output.transform, this.#context.clock);
    const known = this.#roster.find(spec.name);
    const isRunning = known?.isRunning ?? false;
    this.#roster.save(spec.name, { spec, isRunning, armedCrash: known?.armedCrash ?? null });
    const consumer = known ?? this.#add(spec);
    if (needsRestart(consumer.spec, spec)) yield* consumer.stop(STOP_TIMEOUT_MS);
    consumer.change(spec);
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
    const consumer = new ConsumerActor(this.#context, spec);
    const save = (): void => {
      const { spec, isRunning, armedCrash } = consumer;
      if (this.#isPresent(consumer)) this.#roster.save(spec.name, { spec, isRunning, armedCrash });
    };
    consumer.changed.listen(() => this.#context.writes.defer(save));
    return this.#roster.add(spec.name, consumer);
  }
}
