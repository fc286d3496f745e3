import type { Command } from 'commander';
import { z } from 'zod';
import { copyOptionsShape, type CopyReport } from '../../../shared/mirror/copy.ts';
import type { Omission } from '../../../shared/mirror/omissions.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Copy } from '../../client/mirror/copy.ts';
import { Side } from '../../client/mirror/side.ts';
import { usersTopics } from '../../client/mirror/topics.ts';
import { printable } from '../../tools/support/text.ts';
import { Bridge } from '../../workbench/mirrors/bridge.ts';
import { matcherOf } from '../../world/mirror-plan.ts';
import { watch } from '../support/progress.ts';
import { table } from '../support/table.ts';
import { endOf, lineOf, withEnds, type EndFlags } from '../support/two-clusters.ts';

interface Flags extends EndFlags {
  topics: string;
  dryRun?: true;
  json?: true;
}

/** What was asked for and is missing afterwards, as against what was only adapted. */
const SHORTFALLS = new Set<Omission['reason']>([
  'hasRecords',
  'fewerPartitions',
  'wouldDelete',
  'refused',
  'activeGroup',
  'expired',
]);

export function define(command: Command): void {
  withEnds(command)
    .requiredOption('--topics <regex>', 'the topics to copy, by whole name; commas separate several')
    .option('--no-groups', "leave the groups' offsets out")
    .option('--append', 'add to topics that have records on the target, instead of leaving them out')
    .option('--dry-run', 'say what would be done, and write nothing')
    .option('--json', 'print the report as JSON')
    .action(async (flags: Flags) => {
      const report = await copy(flags);
      if (flags.json) console.log(JSON.stringify(report, null, 2));
      else print(report);
      const isShort = report.leftOut.some(({ reason }) => SHORTFALLS.has(reason));
      if (isShort && !flags.dryRun) throw new UserError('Not everything was copied.');
    });
}

async function copy(flags: Flags): Promise<CopyReport> {
  const isWanted = matcherOf(flags.topics);
  using bridge = new Bridge();
  const source = endOf(bridge.process, flags, 'from', true);
  const target = endOf(bridge.process, flags, 'to', flags.dryRun === true);
  const topics = [...usersTopics(await bridge.run(new Side(source).metadata())).keys()]
    .filter(isWanted)
    .sort();
  if (topics.length === 0) throw new UserError(`No topic of the source matches ${flags.topics}.`);
  const work = new Copy(source, target, z.object(copyOptionsShape).parse({ ...flags, topics }));
  const controller = new AbortController();
  const job = { signal: controller.signal, report: () => {} };
  return await watch('Copying', {
    run: () => bridge.carry(work, flags.dryRun ? work.preview() : work.run(), job),
    progress: () => work.progress,
    cancel: () => controller.abort(),
  });
}

function print({ topics, groups, leftOut }: CopyReport): void {
  const rows = topics.map((topic) => [
    topic.name,
    topic.action,
    topic.partitionCount,
    topic.replicationFactor,
    topic.records,
  ]);
  if (rows.length > 0) console.log(table(['TOPIC', 'ACTION', 'PARTITIONS', 'REPLICAS', 'RECORDS'], rows));
  if (groups.length > 0) console.log(printable(`Groups: ${groups.join(', ')}`));
  for (const omission of leftOut) console.error(lineOf(omission));
}
