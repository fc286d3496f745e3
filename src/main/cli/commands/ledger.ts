import type { Command } from 'commander';
import { onCluster } from '../support/data-option.ts';
import { describeFinding } from '../support/finding.ts';
import { call, worldState } from '../support/running-cluster.ts';

export function define(command: Command): void {
  onCluster(command)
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
        for (const finding of findings) console.log(`\n${describeFinding(finding)}`);
      }
      if (clear) await call(command, 'run', { type: 'ledger.clear' });
    });
}
