import type { Command } from 'commander';
import type { Fault } from '../../../shared/cluster/commands.ts';
import type { ClusterStatus } from '../../../shared/cluster/status.ts';
import { errorName } from '../../../shared/error-codes.ts';
import { wholeNumber } from '../arguments.ts';
import { dataOption } from '../data-option.ts';
import { applies, worldState } from '../running-cluster.ts';
import { table } from '../table.ts';

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list the faults in force')
    .addOption(dataOption())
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
    ['FAULT', 'KIND', 'TARGET'],
    faults.map((fault) => [fault.id, fault.type, targetOf(fault)]),
  );
}

function targetOf(fault: Fault): string {
  if ('from' in fault) {
    const link = `${fault.from} ${fault.bothWays ? '<->' : '->'} ${fault.to}`;
    return fault.type === 'net.delay' ? `${link}, ${fault.delayMs} ms` : link;
  }
  if (!('api' in fault)) return `node ${fault.nodeId}`;
  return [
    `next ${fault.count} ${fault.api}`,
    ...(fault.clientId === undefined ? [] : [`from ${fault.clientId}`]),
    ...(fault.nodeId === undefined ? [] : [`to node ${fault.nodeId}`]),
    fault.type === 'request.fail' ? `with ${errorName(fault.errorCode)}` : `losing the ${fault.lose}`,
  ].join(' ');
}
