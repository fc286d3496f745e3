import { GUARD_WORDS, type GoalResult, type Grade, type Objection } from '../../shared/labs/grade.ts';
import type { Setup } from '../../shared/labs/setup.ts';
import { inBoth } from '../../shared/words.ts';
import type { Lab } from './file/lab.ts';
import { withRun, type Simulation, type Work } from './simulation.ts';

const GRADING_SEEDS = 5;
/** A real cure may get through less than the solution does, as by failing some records openly. */
const LEAST_SHARE_OF_WORK = 0.5;

/** How much of the story really happened. A run that does nothing has no anomaly either. */
export interface Effort {
  /** Records acknowledged, by `producer NAME`, and processed, by `group NAME`. */
  readonly work: ReadonlyMap<string, number>;
  /** Traps and planned crashes that nothing ran into. */
  readonly idleFaults: number;
}

export function effortOf({ lab, world, events }: Simulation): Effort {
  const { producers, consumers, sinks } = world.state();
  const work = new Map(producers.map(({ spec, acknowledged }) => [`producer ${spec.name}`, acknowledged]));
  for (const { spec, processed } of consumers) {
    // A fix may name the groups as it likes, so members count together as the lab first grouped them.
    const { group } = lab.setup.consumers[spec.name] ?? spec;
    const subject = `group ${group || spec.name}`;
    work.set(subject, (work.get(subject) ?? 0) + processed);
  }
  const struck = new Set(events.ofType('fault-struck').map(({ faultId }) => faultId));
  const idle = [
    ...events.ofType('fault-started').filter(({ fault, faultId }) => 'api' in fault && !struck.has(faultId)),
    ...consumers.filter(({ armedCrash }) => armedCrash !== null),
    ...sinks.filter(({ downAfterWrites }) => downAfterWrites !== null),
  ];
  return { work, idleFaults: idle.length };
}

/** The lab's goals, then the guards. `model` is the effort of the lab's own solution. */
export function judge(run: Simulation, model: Effort): GoalResult[] {
  const guard = (name: keyof typeof GUARD_WORDS.en, objection: Objection | null): GoalResult => ({
    say: inBoth((language) => GUARD_WORDS[language][name]),
    isGuard: true,
    isMet: objection === null,
    objection,
  });
  if (run.halt) {
    const [step, { message, plain }] = [run.script.steps.length, run.halt];
    const objection = {
      message: `Step ${step} did not end. ${message}`,
      plain: plain && {
        en: `Step ${step} did not end. ${plain.en}`,
        zh: `第 ${step} 步没有结束。${plain.zh}`,
      },
    };
    return [...unjudged(run.lab), guard('steps', objection)];
  }
  const { work, idleFaults } = effortOf(run);
  const shortfalls = [...model.work].flatMap(([subject, expected]) => {
    const done = work.get(subject) ?? 0;
    const name = subject.slice(subject.indexOf(' ') + 1);
    return done < expected * LEAST_SHARE_OF_WORK
      ? `The ${subject.startsWith('group') ? 'group' : 'producer'} ${name} got through ${done} records, where the solution gets through ${expected}.`
      : [];
  });
  return [
    ...run.script.goals,
    guard('steps', null),
    guard('work', shortfalls.length > 0 ? { message: shortfalls.join(' ') } : null),
    guard(
      'faults',
      idleFaults > model.idleFaults ? { message: 'A fault was set, and nothing ran into it.' } : null,
    ),
  ];
}

export const unjudged = ({ goals }: Lab): GoalResult[] =>
  goals.map(({ say }) => ({ say, isGuard: false, isMet: null, objection: null }));

export const areMet = (goals: readonly GoalResult[]): boolean => goals.every(({ isMet }) => isMet);

/** Tries a fix on `firstSeed` and the next few. */
export function* grade(lab: Lab, setup: Setup, firstSeed: number, model: Effort): Work<Grade> {
  const seeds: number[] = [];
  for (let seed = firstSeed; ; seed++) {
    const goals = yield* withRun(lab, { setup, seed, interventions: [] }, (run) => judge(run, model));
    seeds.push(seed);
    if (!areMet(goals) || seeds.length === GRADING_SEEDS) return { passed: areMet(goals), seeds, goals };
  }
}
