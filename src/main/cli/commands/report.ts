import { Option, type Command } from 'commander';
import { Readable } from 'node:stream';
import { makeReport } from '../../../shared/report/report.ts';
import { LANGUAGES, type Language } from '../../../shared/words.ts';
import { writeWholeFile } from '../../runtime/whole-file.ts';
import { onCluster } from '../support/data-option.ts';
import { checkReplaceable, forceOption } from '../support/force-option.ts';
import { call } from '../support/running-cluster.ts';

export function define(command: Command): void {
  onCluster(command)
    .argument('<file>', 'the HTML page to write')
    .addOption(new Option('--language <language>').choices(LANGUAGES).default('en'))
    .addOption(forceOption())
    .action(async (file: string, flags: { language: Language; force?: true }) => {
      checkReplaceable(file, flags);
      const page = await makeReport((method, input) => call(command, method, input), flags.language);
      await writeWholeFile(file, Readable.from(Buffer.from(page)));
      console.log(`Wrote the report to ${file}.`);
    });
}
