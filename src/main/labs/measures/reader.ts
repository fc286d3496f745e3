import type { Objection } from '../../../shared/labs/grade.ts';
import type { LabCluster } from '../../../shared/labs/lab.ts';
import { failureOf } from '../../../shared/outcome.ts';
import { UserError } from '../../../shared/user-error.ts';
import { inBoth, type Bilingual } from '../../../shared/words.ts';
import type { Task } from '../../runtime/task.ts';
import { LabError } from '../problem.ts';
import { Evaluation, type Lookup } from './evaluate.ts';
import { Fuel } from './fuel.ts';
import { Measure } from './measure.ts';
import { asTruth, shown } from './values.ts';
import { Glance, siteOf, type Site } from './site.ts';
import { FUNCTIONS, VALUES } from './vocabulary.ts';
import { COUNT_LABELS, objectionTo, UNMEASURED, wordReading } from './wording.ts';

type Named = Readonly<Record<string, { say?: Bilingual | undefined; is?: Measure | undefined }>>;

/** Takes measures of one run. */
export class Reader {
  /** The lab's choices, and what its steps have remembered. */
  readonly memory = new Map<string, unknown>();
  /** Of the lab's own measures, by name. */
  readonly labels = new Map<string, Bilingual>();
  readonly #site: Site;
  readonly #fuel = new Fuel();
  readonly #named: Named;

  constructor(site: Site, named: Named) {
    this.#site = site;
    this.#named = named;
    for (const [name, { say }] of Object.entries(named)) if (say) this.labels.set(name, say);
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

  /** Says why a condition does not hold. Null if it does. */
  *objection(condition: Measure): Task<Required<Objection> | null> {
    try {
      const evaluation = this.#evaluation(condition);
      if (asTruth(yield* evaluation.value())) return null;
      const labels = new Map([...Object.entries(COUNT_LABELS), ...this.labels]);
      return objectionTo(yield* evaluation.evidence(), labels);
    } catch (error) {
      return { message: failureOf(error).message, plain: UNMEASURED };
    }
  }

  /** A value by its name, to stand beside its label. Null if it has none just now. */
  *reading(name: string): Task<Bilingual | null> {
    try {
      const value = yield* this.#evaluation(this.#named[name]?.is ?? Measure.parse(name)).value();
      return inBoth((language) => wordReading(value, language));
    } catch {
      return null;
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
      const own = Object.hasOwn(named, name) ? named[name]?.is : undefined;
      const key = `${on} ${name}`;
      if (own && !known.has(key)) known.set(key, yield* new Evaluation(own, lookUp, fuel, on).value());
      if (own) return known.get(key);
      if (Object.hasOwn(VALUES, name)) return yield* VALUES[name]?.(glance, []) ?? [];
      throw new UserError(
        call ? `${name} needs brackets, as in ${name}(…).` : `${name} has not been remembered yet.`,
      );
    };
    return new Evaluation(measure, lookUp, fuel);
  }
}
