import type { Command } from 'commander';
import { defineFaults } from '../support/fault-commands.ts';
import { applies } from '../support/running-cluster.ts';

export function define(command: Command): void {
  defineFaults(command);
  const heal = command.command('heal').description('clear every fault of links and requests');
  applies(heal, () => ({ type: 'net.heal' }));
}
