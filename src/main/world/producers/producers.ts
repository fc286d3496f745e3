import { isDeepStrictEqual } from 'node:util';
import {
  producerSchema,
  type ProducerCommand,
  type ProducerSpec,
  type ProducerStatus,
} from '../../../shared/actors/producer.ts';
import type { CommandResult } from '../../../shared/commands.ts';
import { resolveProducerSettings } from '../../../shared/settings/producer.ts';
import { Random } from '../../runtime/random.ts';
import { all, type Task } from '../../runtime/task.ts';
import type { Roster } from '../roster.ts';
import { FAREWELL_MS, refuseSettings, type ClientContext } from '../context.ts';
import { ProducerActor } from './producer-actor.ts';
import { ProducerCode } from './producer-code.ts';
import { deleteFunction, saveFunction } from './saved-functions.ts';

export type ProducerRoster = Roster<ProducerActor, ProducerSpec>;

/** Those for one producer that have nothing to tell. */
type ActorCommand = Exclude<ProducerCommand, { type: `producer.${'send' | 'save' | `${string}-function`}` }>;

/** A world's producers, and the commands that act on them. */
export class Producers {
  readonly #context: ClientContext;
  readonly #roster: ProducerRoster;

  constructor(context: ClientContext) {
    this.#context = context;
    this.#roster = context.producers;
    for (const spec of this.#roster.load())
      this.#roster.add(spec.name, new ProducerActor(context, producerSchema.parse(spec)));
  }

  get names(): string[] {
    return this.#roster.names;
  }

  statuses(): ProducerStatus[] {
    return this.#roster.all.map((producer) => producer.status());
  }

  *run(command: ProducerCommand): Task<CommandResult> {
    const { database } = this.#context.writes;
    if (command.type === 'producer.send') return yield* this.#roster.get(command.name).send(command.record);
    if (command.type === 'producer.save') yield* this.#save(command.producer);
    else if (command.type === 'producer.save-function') saveFunction(database, command);
    else if (command.type === 'producer.delete-function') deleteFunction(database, command);
    else yield* this.#drive(this.#roster.get(command.name), command);
    return null;
  }

  *close(): Task {
    yield* all(this.#roster.all.map((producer) => producer.close(FAREWELL_MS)));
  }

  *#drive(producer: ProducerActor, command: ActorCommand): Task {
    switch (command.type) {
      case 'producer.send-all':
        return yield* producer.sendAll(command.records, command.intervalMs);
      case 'producer.start':
        return producer.startStream(command.stream);
      case 'producer.stop':
        return producer.stopStream();
      case 'producer.begin':
        return yield* producer.transact('begin');
      case 'producer.commit':
        return yield* producer.transact('commit');
      case 'producer.abort':
        return yield* producer.transact('abort');
      case 'producer.crash':
        return producer.crash();
      case 'producer.delete':
        this.#roster.delete(command.name);
        yield* producer.close(FAREWELL_MS);
    }
  }

  *#save(spec: ProducerSpec): Task {
    refuseSettings(spec.settings, {});
    resolveProducerSettings(spec.settings);
    const trial = new ProducerCode(spec, this.#context.clock, new Random('trial'));
    try {
      yield* trial.load();
    } finally {
      trial.dispose();
    }
    this.#roster.save(spec.name, spec);
    const producer = this.#roster.find(spec.name);
    if (!producer) this.#roster.add(spec.name, new ProducerActor(this.#context, spec));
    else if (!isDeepStrictEqual(producer.spec, spec)) producer.respec(spec);
  }
}
