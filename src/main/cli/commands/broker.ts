import type { Command } from 'commander';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { defineFaults } from '../support/fault-commands.ts';
import { applies } from '../support/running-cluster.ts';
import { NODE_ACTIONS } from '../support/node-actions.ts';

export function define(command: Command): void {
  const onNode = (name: string, meaning: string, who = 'a broker'): Command =>
    command.command(name).description(meaning).argument('<id>', who, wholeNumber);

  for (const [action, meaning] of NODE_ACTIONS) {
    const subcommand = onNode(action, meaning, 'a broker, or 100 for the controller');
    applies(subcommand, (nodeId: number) => ({ type: 'node.act', action, nodeId }));
  }

  const add = command.command('add').description('add a broker, with the lowest free id').argument('<rack>');
  applies(add, (rack: string) => ({ type: 'broker.add', rack }));

  const remove = onNode('remove', 'move its replicas away, then delete it');
  applies(remove, (nodeId: number) => ({ type: 'broker.remove', nodeId }));

  defineFaults(command);
}
