import { isDeepStrictEqual } from 'node:util';
import type { ProducerCommand, ProducerSpec, ProducerStatus } from '../../../shared/actors/producer.ts';
import type { CommandResult } from '../../../shared/commands.ts';
import { resolveProducerSettings } from '../../../shared/settings/producer.ts';
import { Random } from '../../runtime/random.ts';
import { all, type Task } from '../../runtime/task.ts';
import { Roster } from '../roster.ts';
import { FAREWELL_MS, refuseSettings, type Stage } from '../stage.ts';
import { CustomPartitioner } from './custom-partitioner.ts';
import { ProducerActor } from './producer-actor.ts';

/** A world's producers, and the commands that act on them. */
export class Producers {
  readonly #stage: Stage;
  readonly #roster: Roster<ProducerActor, ProducerSpec>;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#roster = new Roster(stage.writes.database, 'producer');
    for (const spec of this.#roster.load()) this.#roster.add(spec.name, new ProducerActor(stage, spec));
  }

  get names(): string[] {
    return this.#roster.names;
  }

  statuses(): ProducerStatus[] {
    return this.#roster.all.map((producer) => producer.status());
  }

  *run(command: ProducerCommand): Task<CommandResult> {
    if (command.type === 'producer.save') return yield* this.#save(command.producer);
    const producer = this.#roster.get(command.name);
    switch (command.type) {
      case 'producer.send':
        return yield* producer.send(command.record);
      case 'producer.start':
        producer.startStream(command.stream);
        break;
      case 'producer.stop':
        producer.stopStream();
        break;
      case 'producer.crash':
        producer.crash();
        break;
      case 'producer.delete':
        this.#roster.delete(command.name);
        yield* producer.close(FAREWELL_MS);
    }
    return null;
  }

  *close(): Task {
    yield* all(this.#roster.all.map((producer) => producer.close(FAREWELL_MS)));
  }

  *#save(spec: ProducerSpec): Task<null> {
    refuseSettings(spec.settings, { 'transactional.id': 'these producers send outside transactions' });
    resolveProducerSettings(spec.settings);
    if (spec.partitioner !== null) {
      const trial = new CustomPartitioner(spec.partitioner, this.#stage.clock, new Random('trial'));
      yield* trial.load();
      trial.dispose();
    }
    this.#roster.save(spec.name, spec);
    const producer = this.#roster.find(spec.name);
    if (!producer) this.#roster.add(spec.name, new ProducerActor(this.#stage, spec));
    else if (!isDeepStrictEqual(producer.status().spec, spec)) producer.respec(spec);
    return null;
  }
}
