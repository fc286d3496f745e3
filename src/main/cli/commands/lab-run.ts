import { formatDurationIn } from '../../../shared/format.ts';
import type { Lab } from '../../labs/file/lab.ts';
import { wordFilled } from '../../labs/text/template.ts';
import { tryLab, type RunRecord, type Trial } from '../../labs/trial.ts';
import { printable } from '../../tools/support/text.ts';
import { inSlices } from '../../workbench/labs/slices.ts';

export interface RunOptions {
  seed: number;
  seeds: number;
  json?: true;
  text?: true;
}

export async function run(lab: Lab, isOfCourse: boolean, options: RunOptions): Promise<void> {
  let { seed } = options;
  // The other fixes that a lab lists are its author's test of the grading, which the course has passed.
  const listedFixes = options.seeds > 1 || !isOfCourse;
  let trial = await inSlices(tryLab(lab, seed, { listedFixes }));
  while (trial.problems.length === 0 && seed < options.seed + options.seeds - 1)
    trial = await inSlices(tryLab(lab, ++seed));

  const { problems, traceHash, original, solution } = trial;
  const passed = problems.length === 0;
  if (options.json) {
    const verdicts = { verdicts: original.verdicts, solvedVerdicts: solution?.run.verdicts };
    const mistakes = problems.map(({ plain: _, ...problem }) => problem);
    console.log(JSON.stringify({ passed, traceHash, seed, problems: mistakes, ...verdicts }, null, 2));
  } else {
    const lines = [
      ...(options.text ? textOf(trial) : []),
      `As written: ${wordRun(original)}`,
      ...(solution ? [`With the solution: ${wordRun(solution.run)}`] : []),
      `${passed ? 'Passed' : 'Failed'} on seed ${seed}, with trace hash ${traceHash}.`,
    ];
    for (const line of lines.flatMap((text) => text.split('\n'))) console.log(printable(line));
  }
  for (const { line, message } of problems) console.error(printable(`error: Line ${line}: ${message}`));
  if (!passed) process.exitCode = 1;
}

function wordRun({ startMs, endMs, verdicts }: RunRecord): string {
  const found = Object.entries(verdicts).flatMap(([verdict, count]) =>
    count > 0 ? `${count} ${verdict}` : [],
  );
  return `${formatDurationIn('en', endMs - startMs)} of the lab's time, ${found.join(', ') || 'no findings'}.`;
}

function textOf({ original: { texts, steps, questions, startMs }, solution }: Trial): string[] {
  const parts = [
    ['intro', texts.get('intro')] as const,
    ...steps.flatMap((step, index) => [
      [`step ${index + 1} at ${step.startMs - startMs} ms`, step.say] as const,
      [`after step ${index + 1}`, step.explain] as const,
    ]),
    ...[...texts].filter(([name]) => name !== 'intro'),
    ...[...questions].map(([id, { ask, answer }]) => [`${id}, whose answer is ${answer}`, ask] as const),
    ['solution', solution?.say] as const,
  ];
  return parts.flatMap(([name, text]) => (text ? `[${name}] ${wordFilled(text.en)}` : []));
}
