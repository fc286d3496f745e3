import type { Command } from 'commander';
import type { Finding } from '../../../shared/ledger/findings.ts';
import { printable } from '../../tools/support/text.ts';
import { dataOption } from '../data-option.ts';
import { call, worldState } from '../running-cluster.ts';

export function define(command: Command): void {
  command
    .addOption(dataOption())
    .option('--json', 'print it all as JSON')
    .action(async ({ json }: { json?: true }) => {
      const findings = await call(command, 'listFindings', {});
      const { acknowledged, processed, verdicts } = (await worldState(command)).ledger;
      if (json) return console.log(JSON.stringify({ acknowledged, processed, verdicts, findings }, null, 2));
      const counts = Object.entries({ acknowledged, processed, ...verdicts });
      console.log(counts.map(([name, count]) => `${count} ${name}`).join(', '));
      for (const finding of findings) console.log(`\n${describe(finding)}`);
    });
}

function describe({ verdict, count, topic, partition, inferred, subject, cause }: Finding): string {
  const heading = `${count} ${verdict}${inferred ? ' (inferred)' : ''} in ${topic}-${partition}`;
  return `${heading}, ${subject.type} ${printable(subject.name)}\n  ${printable(cause)}`;
}
