import { Option, type Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import type { Progress } from '../../../shared/api/files.ts';
import {
  EXPORT_FORMATS,
  exportOptionsSchema,
  IMPORT_FORMATS,
  importOptionsSchema,
  PARTITIONERS,
} from '../../../shared/api/record-files.ts';
import { plural } from '../../../shared/format.ts';
import { exportNotes, importNotes, RECORD_FILE_WORDS } from '../../../shared/record-file-words.ts';
import { ADMIN_SETTINGS } from '../../../shared/settings/client.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Export } from '../../record-files/export.ts';
import { fetchedTopic } from '../../record-files/fetched-topic.ts';
import { Import, type Client } from '../../record-files/import.ts';
import { formatNamed, RecordFile } from '../../record-files/reader.ts';
import { settle } from '../../record-files/settle.ts';
import type { Job } from '../../runtime/job.ts';
import { writeWholeFile } from '../../runtime/whole-file.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import {
  clientSettings,
  declareConnection,
  reach,
  type ConnectionOptions,
} from '../../tools/support/connection.ts';
import { readText } from '../../tools/support/text.ts';
import { atMostOne, required, type Terminal } from '../../tools/support/tool.ts';
import { checkReplaceable, forceOption } from '../support/force-option.ts';
import { watch } from '../support/progress.ts';
import { withTerminal } from '../support/process-terminal.ts';

interface ImportFlags extends ConnectionOptions {
  topic: string;
  format?: string;
  partitioner?: string;
  partitionerFile?: string;
  ignoreTimestamps?: true;
  ignoreUnknown?: true;
  dryRun?: true;
}

interface ExportFlags extends ConnectionOptions {
  topic: string;
  format?: string;
  partition?: number;
  from?: number;
  through?: number;
  search?: string;
  force?: true;
}

const t = RECORD_FILE_WORDS.en;

export function define(command: Command): void {
  declareConnection(command.command('import <file>'))
    .description('check a file of records and, if all of it is sound, send it')
    .requiredOption('--topic <name>', 'the topic to write to, which is created if need be')
    .addOption(new Option('--format <format>', 'by default, as the file is named').choices(IMPORT_FORMATS))
    .addOption(new Option('--partitioner <name>', "overrules the file's partitions").choices(PARTITIONERS))
    .option('--partitioner-file <file>', 'a partitioner of your own, in TypeScript or JavaScript')
    .option('--ignore-timestamps', 'give the records the time of the import')
    .option('--ignore-unknown', 'leave out columns or fields that are no part of a record')
    .option('--dry-run', 'check the file, and send nothing')
    .action(importFile);
  declareConnection(command.command('export [file]'))
    .description('write what a read_committed consumer would get, to standard output or a file')
    .requiredOption('--topic <name>', 'the topic to read')
    .addOption(
      new Option('--format <format>', 'by default jsonl, or as the file is named').choices(EXPORT_FORMATS),
    )
    .option('--partition <number>', 'this partition alone', wholeNumber)
    .option('--from <offset>', 'its first offset', wholeNumber)
    .option('--through <offset>', 'its last offset', wholeNumber)
    .option('--search <text>', 'only records with this text in the key, the value or a header')
    .addOption(forceOption())
    .action(exportTopic);
}

function importFile(path: string, flags: ImportFlags): Promise<void> {
  const { topic, format, partitionerFile, ignoreTimestamps, ignoreUnknown, dryRun } = flags;
  atMostOne(flags, ['partitioner', 'partitionerFile']);
  return RecordFile.with({ path, name: path }, async (file) => {
    const plan = await connected(flags, 'Importing', (client, job, terminal) => {
      const partitioner = partitionerFile ? { code: readText(terminal, partitionerFile) } : flags.partitioner;
      const options = importOptionsSchema.parse({
        topic,
        format,
        partitioner,
        ignoreTimestamps,
        ignoreUnknown,
      });
      return new Import(client, file, options, job)[dryRun ? 'preview' : 'run']();
    });
    const checked = `The file is sound: ${plural(plan.records, 'record')}, read as ${t.formats[plan.format]}. Nothing was sent.`;
    console.log(dryRun ? checked : t.imported(plan.records, topic));
    for (const note of importNotes(plan, 'en')) console.error(note);
  });
}

async function exportTopic(path: string | undefined, flags: ExportFlags): Promise<void> {
  const { topic, partition, from = 0, through, search } = flags;
  if (flags.from !== undefined || through !== undefined) required(partition, '--partition');
  if (from > (through ?? Infinity)) throw new UserError('--through is before --from.');
  if (path !== undefined) checkReplaceable(path, flags);
  const endOffset = through === undefined ? undefined : through + 1;
  const options = exportOptionsSchema.parse({
    topic,
    format: flags.format ?? formatNamed(path ?? ''),
    ranges: partition === undefined ? undefined : [{ partition, startOffset: from, endOffset }],
    filter: search === undefined ? undefined : { text: search },
  });
  const result = await connected(flags, 'Exporting', async (client, job) => {
    const work = new Export(await settle(fetchedTopic(client, options.topic), job.signal), options);
    // Progress would land among the records.
    const unwatched = process.stdout.isTTY ? { ...job, report() {} } : job;
    if (path === undefined) await pipeline(work.chunks(unwatched), process.stdout, { end: false });
    else await writeWholeFile(path, work.file(job));
    return work.result;
  });
  for (const line of [t.exported(result.records), ...exportNotes(result, 'en')]) console.error(line);
}

/** Runs a job against the brokers that the flags name. */
function connected<T>(
  flags: ConnectionOptions,
  label: string,
  work: (client: Client, job: Job, terminal: Terminal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let progress: Progress | null = null;
  const job: Job = { signal: controller.signal, report: (done, total) => void (progress = { done, total }) };
  const run = async (terminal: Terminal): Promise<T> => {
    const settings = { 'client.id': 'brokerlab-records', ...clientSettings(flags, terminal, ADMIN_SETTINGS) };
    (await settle(reach(terminal, settings), job.signal)).close();
    return work({ environment: terminal.environment, settings }, job, terminal);
  };
  return watch(label, {
    run: () => withTerminal('records', run),
    progress: () => progress,
    cancel: () => controller.abort(new UserError('Cancelled.')),
  });
}
