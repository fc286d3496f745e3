import { createHash } from 'node:crypto';
import type { GoalResult } from '../../shared/labs/grade.ts';
import type { Setup } from '../../shared/labs/setup.ts';
import type { Verdict } from '../../shared/ledger/findings.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Lab } from './file/lab.ts';
import type { Path } from './file/lenient.ts';
import { areMet, effortOf, judge, type Effort } from './grading.ts';
import { LabError, type Problem } from './problem.ts';
import type { Script } from './script/script.ts';
import { atOnce, withRun, type Simulation, type Work } from './simulation.ts';
import { fill, type FilledText } from './text/template.ts';

/** What is kept of a run that has ended. */
export interface RunRecord extends Pick<Script, 'steps' | 'questions' | 'texts' | 'goals'> {
  startMs: number;
  endMs: number;
  verdicts: Record<Verdict, number>;
  traceHash: string;
}

/** A lab, put to the test on one seed. It passes if there are no problems. */
export interface Trial {
  problems: Problem[];
  traceHash: string;
  /** The run of the lab as it is written. */
  original: RunRecord;
  solution?: { run: RunRecord; say: FilledText; effort: Effort };
}

export function recordOf({ script, startMs = 0, endMs = 0, world, events }: Simulation): RunRecord {
  const { steps, questions, texts, goals } = script;
  const { verdicts } = world.state().ledger;
  // Closing the world must not add to it.
  return structuredClone({
    steps,
    questions,
    texts,
    goals,
    startMs,
    endMs,
    verdicts,
    traceHash: events.traceHash,
  });
}

/** Every claim must hold. In an incident, a goal must fail until the solution is applied. */
export function* tryLab(lab: Lab, seed: number, { listedFixes = true } = {}): Work<Trial> {
  if (lab.kind === 'challenge')
    throw new UserError("A challenge needs the learner's own program. Use brokerlab lab challenge.");
  const problems: Problem[] = [];
  const run = <T>(setup: Setup, read: (run: Simulation) => T): Work<T> =>
    withRun(lab, { setup, seed, interventions: [] }, read);
  const complain = (message: string, ...path: Path): unknown =>
    problems.push({ line: lab.lineOf(path), message });

  const original = yield* run(lab.setup, (flawed) => {
    problems.push(...flawed.script.problems, ...(flawed.halt ? [flawed.halt] : []));
    if (lab.solution && !flawed.halt && areMet(flawed.script.goals))
      complain('The set-up meets every goal as it is, so there is nothing to fix.', 'goals');
    return recordOf(flawed);
  });
  const { solution } = lab;
  if (!solution) return { problems: distinct(problems), traceHash: original.traceHash, original };

  const solved = yield* blaming(
    lab,
    ['solution', 'change'],
    run(solution.setup, (fixed) => {
      const effort = effortOf(fixed);
      const goals = judge(fixed, effort);
      if (!areMet(goals)) complain(`The solution fails. ${wordFailures(goals)}`, 'solution', 'change');
      return { run: recordOf(fixed), say: atOnce(fill(solution.say, fixed.script.reader, problems)), effort };
    }),
  );
  for (const list of listedFixes ? (['others', 'wrong'] as const) : []) {
    for (const [index, setup] of solution[list].entries()) {
      const path = ['solution', list, index];
      const goals = yield* blaming(
        lab,
        path,
        run(setup, (fixed) => judge(fixed, solved.effort)),
      );
      if (list === 'wrong' && areMet(goals)) complain('This fix is listed as wrong, but it passes.', ...path);
      if (list === 'others' && !areMet(goals)) complain(`This fix fails. ${wordFailures(goals)}`, ...path);
    }
  }
  const both = createHash('sha256').update(original.traceHash + solved.run.traceHash);
  return {
    problems: distinct(problems),
    traceHash: both.digest('hex').slice(0, 16),
    original,
    solution: solved,
  };
}

/** A fix that the world refuses is a mistake at the fix, and not in the set-up that it changes. */
function* blaming<T>(lab: Lab, path: Path, work: Work<T>): Work<T> {
  try {
    return yield* work;
  } catch (error) {
    throw error instanceof LabError ? new LabError({ ...error.problem, line: lab.lineOf(path) }) : error;
  }
}

const wordFailures = (goals: readonly GoalResult[]): string =>
  goals
    .flatMap(({ isMet, say, objection }) =>
      isMet === false ? `"${say.en}" is not met: ${objection?.message}` : [],
    )
    .join(' ');

/** Text in one language is filled in for both, and would be complained of twice. */
const distinct = (problems: Problem[]): Problem[] => [
  ...new Map(problems.map((problem) => [`${problem.line} ${problem.message}`, problem])).values(),
];
