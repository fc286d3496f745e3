import type { Command } from 'commander';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { formatBytes, plural } from '../../../shared/format.ts';
import { diffSummaries } from '../../../shared/snapshots/diff.ts';
import type { Summary } from '../../../shared/snapshots/summary.ts';
import { UserError } from '../../../shared/user-error.ts';
import { printable } from '../../tools/support/text.ts';
import { isFolderLocked } from '../../workbench/folder-lock.ts';
import { dataDirOf, dataOption, onCluster } from '../support/data-option.ts';
import { watch } from '../support/progress.ts';
import { call, callJob } from '../support/running-cluster.ts';
import { table } from '../support/table.ts';

interface Json {
  json?: true;
}

export function define(command: Command): void {
  onCluster(command.command('export <file>'))
    .description('write the running cluster to a zip, while its clients go on')
    .option('--force', 'replace the file even if it is not a snapshot')
    .action(async (file: string, { force }: { force?: true }, self: Command) => {
      const { sizeBytes } = await callJob(self, 'Exporting', 'exportSnapshot', {
        file: { path: resolve(file) },
        force,
      });
      console.log(`Exported ${formatBytes(sizeBytes)} to ${file}.`);
    });
  command
    .command('import <file>')
    .description("make a cluster of a snapshot, in a new or empty folder or else among the app's")
    .addOption(dataOption())
    .action((file: string, _flags, self: Command) => importFile(resolve(file), self));
  command
    .command('show <file>')
    .description('say what a snapshot holds')
    .option('--json', 'print it all as JSON')
    .action(async (file: string, { json }: Json) => {
      const summary = await summaryIn(file);
      console.log(json ? JSON.stringify(summary, null, 2) : describe(summary));
    });
  command
    .command('diff <before> <after>')
    .description('list how two snapshots differ in topics, settings, leaders and offsets')
    .option('--json', 'print it all as JSON')
    .action(async (before: string, after: string, { json }: Json) => {
      const differences = diffSummaries(await summaryIn(before), await summaryIn(after));
      if (json) return console.log(JSON.stringify(differences, null, 2));
      const rows = differences.map((row) => [
        row.aspect,
        row.subject,
        row.detail,
        row.before ?? '-',
        row.after ?? '-',
      ]);
      console.log(
        rows.length > 0 ? table(['WHAT', 'OF', 'WHICH', 'BEFORE', 'AFTER'], rows) : 'They do not differ.',
      );
    });
}

async function importFile(path: string, command: Command): Promise<void> {
  const dataDir = dataDirOf(command);
  const isChosen = command.optsWithGlobals()['data'] !== undefined;
  if (
    isChosen &&
    existsSync(dataDir) &&
    (!statSync(dataDir).isDirectory() || readdirSync(dataDir).length > 0)
  )
    throw new UserError(`${dataDir} is not empty. A snapshot is imported into a new or empty folder.`);
  if (isFolderLocked(dataDir)) {
    const scopeId = await callJob(command, 'Importing', 'importSnapshot', { file: { path } });
    const { scopes } = await call(command, 'getState', {});
    return console.log(
      `Imported as ${printable(scopes.find(({ id }) => id === scopeId)?.name ?? '')}, which is running.`,
    );
  }

  const { Workbench } = await import('../../workbench/workbench.ts');
  const { Snapshots } = await import('../../workbench/snapshots/snapshots.ts');
  const workbench = new Workbench(dataDir);
  try {
    await watch('Importing', {
      run: (jobId) => new Snapshots(workbench).unpackSnapshot({ file: { path }, jobId }, { start: false }),
      progress: (jobId) => workbench.jobs.getProgress({ jobId }),
      cancel: (jobId) => workbench.jobs.cancelJob({ jobId }),
    });
  } finally {
    await workbench.close();
  }
  console.log(`Imported into ${dataDir}. Open it with brokerlab or brokerlab serve.`);
}

async function summaryIn(file: string): Promise<Summary> {
  const { withArchive } = await import('../../snapshot/archive.ts');
  return withArchive(file, file, ({ summary }) => summary);
}

function describe({
  name,
  takenAtMs,
  brokers,
  topics,
  groups,
  faults,
  producers,
  consumers,
}: Summary): string {
  const counts = Object.entries({
    broker: brokers,
    group: groups,
    producer: producers,
    consumer: consumers,
    fault: faults,
  });
  const rows = topics.map(({ name, partitions }) => [
    name,
    partitions.length,
    partitions[0]?.replicas.length ?? 0,
  ]);
  return [
    `${printable(name)}, at ${new Date(takenAtMs).toJSON()}`,
    counts.map(([noun, items]) => plural(items.length, noun)).join(', '),
    '',
    table(['TOPIC', 'PARTITIONS', 'REPLICAS'], rows),
  ].join('\n');
}
