import type { Command } from 'commander';
import type { Finding } from '../../../shared/ledger/findings.ts';
import { printable } from '../../tools/support/text.ts';
import { LEDGER_WORDS } from '../../../shared/ledger/wording.ts';
import { dataOption } from '../data-option.ts';
import { call, worldState } from '../running-cluster.ts';

const NAMED_RANGES = 3;

export function define(command: Command): void {
  command
    .addOption(dataOption())
    .option('--json', 'print it all as JSON')
    .option('--clear', 'forget every finding, after printing them one last time')
    .action(async ({ json, clear }: { json?: true; clear?: true }) => {
      const findings = await call(command, 'listFindings', {});
      const { acknowledged, processed, absorbed, verdicts } = (await worldState(command)).ledger;
      if (json)
        console.log(JSON.stringify({ acknowledged, processed, absorbed, verdicts, findings }, null, 2));
      else {
        const counts = Object.entries({ acknowledged, processed, ...verdicts });
        console.log(counts.map(([name, count]) => `${count} ${name}`).join(', '));
        for (const finding of findings) console.log(`\n${describe(finding)}`);
      }
      if (clear) await call(command, 'run', { type: 'ledger.clear' });
    });
}

function describe({ verdict, count, topic, partition, inferred, subject, ranges, cause }: Finding): string {
  const heading = `${count} ${verdict}${inferred ? ' (inferred)' : ''} in ${topic}-${partition}`;
  const places = ranges.slice(0, NAMED_RANGES).map(LEDGER_WORDS.en.offsets);
  if (ranges.length > NAMED_RANGES) places.push('and more');
  return `${[heading, ...places].join(', ')}, ${subject.type} ${printable(subject.name)}\n  ${printable(cause)}`;
}
