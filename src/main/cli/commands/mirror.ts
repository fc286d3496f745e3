import type { Command } from 'commander';
import { z } from 'zod';
import { mirrorOptionsShape, type MirrorStatus } from '../../../shared/mirror/mirror.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { Mirror } from '../../client/mirror/mirror.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { printable } from '../../tools/support/text.ts';
import { LiveProcess } from '../../workbench/live-process.ts';
import { planOf } from '../../world/mirror-plan.ts';
import { onStopSignal } from '../support/signals.ts';
import { endOf, lineOf, withEnds, type EndFlags } from '../support/two-clusters.ts';

const REPORT_MS = 2000;

export function define(command: Command): void {
  withEnds(command)
    .option('--topics <regex>', 'the topics to mirror, by whole name; commas separate several (default: all)')
    .option('--source-alias <alias>', 'topic t becomes ALIAS.t on the target (default: source)')
    .option('--target-alias <alias>', 'topics with this prefix are not mirrored back (default: target)')
    .option('--identity', "keep the topics' names")
    .option('--groups <regex>', 'the groups whose offsets are translated (default: all)')
    .option('--sync-groups', "commit translated offsets for the target's idle groups")
    .option(
      '--offset-lag-max <records>',
      'how much a group may repeat; 0 is exact (default: 100)',
      wholeNumber,
    )
    .option('--checkpoint-ms <ms>', 'the time between translations (default: 5000)', wholeNumber)
    .option('--json', 'print the whole status as a line of JSON whenever it changes')
    .action(mirror);
}

async function mirror(flags: EndFlags & { json?: true }): Promise<void> {
  const plan = planOf(z.object(mirrorOptionsShape).parse(flags));
  using host = new LiveProcess('mirror');
  const { process: life } = host;
  const running = new Mirror(endOf(life, flags, 'from', true), endOf(life, flags, 'to', false), plan);
  const signalled = new Promise<false>((resolve) => life.onExit(onStopSignal(() => resolve(false))));
  if (!(await Promise.race([host.run(running.start()).then(() => true), signalled]))) return;
  const report = reporter(flags.json ? JSON.stringify : summaryOf);
  report(running.status());
  life.every(
    () => REPORT_MS,
    () => report(running.status()),
  );
  await signalled;
  const isSaved = await host.run(running.stop());
  report(running.status());
  if (!isSaved)
    console.error('The target did not confirm the last progress, so the next start may repeat some records.');
}

function summaryOf({ partitions, records, lag }: MirrorStatus): string {
  return `partitions ${partitions.length}, mirrored ${records}, lag ${lag}`;
}

/** Says each thing once, for as long as it stays true. */
function reporter(format: (status: MirrorStatus) => string): (status: MirrorStatus) => void {
  let said = { line: '', warnings: new Set<string>() };
  return (status) => {
    const warnings = new Set([
      ...status.leftOut.map(lineOf),
      ...(status.problem ? [printable(status.problem)] : []),
      ...(status.partitions.length === 0 ? ['No topic is being mirrored yet.'] : []),
      ...status.partitions
        .filter(({ expired }) => expired > 0)
        .map(
          (each) =>
            `The source deleted ${each.expired} offsets of ${partitionName(each)} before they were read.`,
        ),
    ]);
    for (const warning of warnings.difference(said.warnings)) console.error(warning);
    const line = format(status);
    if (line !== said.line) console.log(line);
    said = { line, warnings };
  };
}
