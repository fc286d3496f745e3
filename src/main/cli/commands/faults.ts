import type { Command } from 'commander';
import type { ClusterStatus } from '../../../shared/cluster/status.ts';
import { labelFault } from '../../../shared/faults/wording.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { onCluster } from '../support/data-option.ts';
import { applies, worldState } from '../support/running-cluster.ts';
import { table } from '../support/table.ts';

export function define(command: Command): void {
  onCluster(command.command('list', { isDefault: true }))
    .description('list the faults in force')
    .option('--json', 'print them as JSON')
    .action(async ({ json }: { json?: true }, list: Command) => {
      const { faults } = (await worldState(list)).cluster;
      console.log(
        json ? JSON.stringify(faults, null, 2) : faults.length > 0 ? faultTable(faults) : 'No faults.',
      );
    });
  applies(
    command.command('clear').description('end one fault').argument('<id>', 'from the list', wholeNumber),
    (faultId: number) => ({ type: 'fault.clear', faultId }),
  );
}

export function faultTable(faults: ClusterStatus['faults']): string {
  return table(
    ['FAULT', 'EFFECT'],
    faults.map((fault) => [fault.id, labelFault(fault)]),
  );
}
