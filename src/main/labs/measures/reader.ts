import { failureOf } from '../../../shared/outcome.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import type { LabCluster } from '../mirror.ts';
import { LabError } from '../problem.ts';
import { Evaluation, type Lookup } from './evaluate.ts';
import { Fuel } from './fuel.ts';
import type { Measure } from './measure.ts';
import { asTruth, shown } from './values.ts';
import { Glance, siteOf, type Site } from './site.ts';
import { FUNCTIONS, VALUES } from './vocabulary.ts';

/** Takes measures of one run. */
export class Reader {
  /** The lab's choices, and what its steps have remembered. */
  readonly memory = new Map<string, unknown>();
  readonly #site: Site;
  readonly #fuel = new Fuel();
  readonly #named: Readonly<Record<string, { is: Measure }>>;

  constructor(site: Site, named: Readonly<Record<string, { is: Measure }>>) {
    this.#site = site;
    this.#named = named;
  }

  *value(measure: Measure): Task<unknown> {
    try {
      return yield* this.#evaluation(measure).value();
    } catch (error) {
      const message = `"${measure.source}" has no value. ${failureOf(error).message}`;
      throw new LabError({ line: measure.line, message });
    }
  }

  *truth(condition: Measure): Task<boolean> {
    const value = yield* this.value(condition);
    if (typeof value === 'boolean') return value;
    const message = `"${condition.source}" must be true or false, and is ${shown(value)}.`;
    throw new LabError({ line: condition.line, message });
  }

  /** A condition that cannot be worked out, as when its group is yet to be made, does not hold. */
  *holds(condition: Measure): Task<boolean> {
    try {
      return asTruth(yield* this.#evaluation(condition).value());
    } catch {
      return false;
    }
  }

  /** Says why a condition does not hold, in signs that need no translation. Null if it does. */
  *objection(condition: Measure): Task<string | null> {
    try {
      const evaluation = this.#evaluation(condition);
      if (asTruth(yield* evaluation.value())) return null;
      return `${(yield* evaluation.evidence()).join('; ') || 'It is false'}.`;
    } catch (error) {
      return failureOf(error).message;
    }
  }

  #evaluation(measure: Measure): Evaluation {
    const fuel = this.#fuel.refill(this.#site.clock.nowMs());
    const [site, memory, named] = [this.#site, this.memory, this.#named];
    const glances: Partial<Record<LabCluster, Glance>> = {};
    // A named measure inside a list's function would otherwise be worked out for every item.
    const known = new Map<string, unknown>();
    const lookUp: Lookup = function* (name, args, on) {
      const glance = (glances[on] ??= new Glance(siteOf(site, on), fuel));
      const call = Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
      if (args && call) return fuel.weigh(yield* call(glance, args));
      if (args) throw new UserError(`${name} is a value, so it takes no brackets.`);
      if (memory.has(name)) return memory.get(name);
      const own = Object.hasOwn(named, name) ? named[name] : undefined;
      if (own && !known.has(name)) known.set(name, yield* new Evaluation(own.is, lookUp, fuel, on).value());
      if (own) return known.get(name);
      if (Object.hasOwn(VALUES, name)) return yield* VALUES[name]?.(glance, []) ?? [];
      throw new UserError(
        call ? `${name} needs brackets, as in ${name}(…).` : `${name} has not been remembered yet.`,
      );
    };
    return new Evaluation(measure, lookUp, fuel);
  }
}
