import type { Comparison, RunEntry, RunOutcome } from '../../shared/labs/view.ts';
import type { Bilingual } from '../../shared/words.ts';
import type { Lab } from './file/lab.ts';
import { COUNT_LABELS, UNKNOWN } from './measures/wording.ts';
import { differences } from './setup/changes.ts';
import { atOnce, Simulation, type Place, type Plan, type Work } from './simulation.ts';

const MAX_TIMELINE = 1000;

/** A run that a learner has watched some of. */
export interface KeptRun {
  readonly id: number;
  plan: Plan;
  /** The latest moment that was in view. */
  reached: Place;
}

export function entryOf(lab: Lab, { id, plan }: KeptRun): RunEntry {
  const commands = plan.interventions.flatMap(({ atMs, command }) => (command ? { atMs, command } : []));
  return { id, seed: plan.seed, changes: differences(lab.setup, plan.setup), commands };
}

export function* compare(lab: Lab, leftRun: KeptRun, rightRun: KeptRun): Work<Comparison> {
  const [left, leftReadings] = yield* replay(lab, leftRun);
  const [right, rightReadings] = yield* replay(lab, rightRun);
  const measures = leftReadings.map(({ say, value }, index) => ({
    say,
    left: value,
    right: rightReadings[index]?.value ?? UNKNOWN,
  }));
  return { differences: differences(leftRun.plan.setup, rightRun.plan.setup), measures, left, right };
}

function* replay(lab: Lab, kept: KeptRun): Work<[RunOutcome, { say: Bilingual; value: Bilingual }[]]> {
  const run = new Simulation(lab, kept.plan);
  try {
    yield* run.runToStart();
    const [startMs, startWallMs] = [run.clock.nowMs(), run.clock.wallMs()];
    yield* run.runToEnd();
    yield* run.runUntil(() => false, kept.reached.atMs);
    const { world, script, clock, halt } = run;
    const readings = [...Object.entries(COUNT_LABELS), ...script.reader.labels].map(([name, say]) => ({
      say,
      value: atOnce(script.reader.reading(name)) ?? UNKNOWN,
    }));
    const timeline = atOnce(world.call('listEvents', { afterId: 0, limit: MAX_TIMELINE }));
    const outcome: RunOutcome = {
      ...entryOf(lab, kept),
      startMs,
      startWallMs,
      endMs: clock.nowMs(),
      halt: halt ?? null,
      goals: script.goals,
      findings: atOnce(world.call('listFindings', {})),
      timeline: timeline.filter(({ atMs }) => atMs >= startWallMs),
    };
    return [structuredClone(outcome), readings];
  } finally {
    yield* run.close();
  }
}
