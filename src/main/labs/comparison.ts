import type { Comparison, RunEntry, RunOutcome } from '../../shared/labs/view.ts';
import { defineWords, type Bilingual } from '../../shared/words.ts';
import type { Lab } from './file/lab.ts';
import { Measure } from './measures/measure.ts';
import { differences } from './setup/changes.ts';
import { atOnce, Simulation, type Place, type Plan, type Work } from './simulation.ts';
import { fill, type Template } from './text/template.ts';

const MAX_TIMELINE = 1000;

/** By the names of their measures. */
const COUNTS = defineWords(
  {
    acknowledged: 'Acknowledged',
    processed: 'Processed',
    lost: 'Lost',
    duplicated: 'Duplicated',
    skipped: 'Skipped',
    reordered: 'Reordered',
    writtenDespiteError: 'Written despite an error',
  },
  {
    acknowledged: '已确认',
    processed: '已处理',
    lost: '丢失',
    duplicated: '重复',
    skipped: '跳过',
    reordered: '乱序',
    writtenDespiteError: '报错但已写入',
  },
);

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
  const names = Object.keys(COUNTS.en) as (keyof typeof COUNTS.en)[];
  const rows = [
    ...names.map((name) => ({ say: { en: COUNTS.en[name], zh: COUNTS.zh[name] }, is: Measure.parse(name) })),
    ...Object.values(lab.measures).flatMap(({ say, is }) => (say ? { say, is } : [])),
  ];
  const template = { pieces: [], measures: rows.map(({ is }) => is) };
  const [left, leftValues] = yield* replay(lab, leftRun, template);
  const [right, rightValues] = yield* replay(lab, rightRun, template);
  const measures = rows.map(({ say }, index) => ({
    say,
    left: leftValues(index),
    right: rightValues(index),
  }));
  return { differences: differences(leftRun.plan.setup, rightRun.plan.setup), measures, left, right };
}

function* replay(
  lab: Lab,
  kept: KeptRun,
  template: Template,
): Work<[RunOutcome, (row: number) => Bilingual]> {
  const run = new Simulation(lab, kept.plan);
  try {
    yield* run.runToStart();
    const [startMs, startWallMs] = [run.clock.nowMs(), run.clock.wallMs()];
    yield* run.runToEnd();
    yield* run.runUntil(() => false, kept.reached.atMs);
    const { world, script, clock, halt } = run;
    const { en, zh } = atOnce(fill({ en: template, zh: template }, script.reader, []));
    const timeline = atOnce(world.call('listEvents', { afterId: 0, limit: MAX_TIMELINE }));
    const outcome: RunOutcome = {
      ...entryOf(lab, kept),
      startMs,
      startWallMs,
      endMs: clock.nowMs(),
      halt: halt?.message ?? null,
      goals: script.goals,
      findings: atOnce(world.call('listFindings', {})),
      timeline: timeline.filter(({ atMs }) => atMs >= startWallMs),
    };
    return [structuredClone(outcome), (row) => ({ en: en.values[row] ?? '', zh: zh.values[row] ?? '' })];
  } finally {
    yield* run.close();
  }
}
