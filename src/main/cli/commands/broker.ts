import type { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';
import { applies } from '../running-cluster.ts';
import { NODE_ACTIONS } from './node-actions.ts';

export function define(command: Command): void {
  const onNode = (name: string, meaning: string, who = 'a broker'): Command =>
    command.command(name).description(meaning).argument('<id>', who, wholeNumber);

  for (const [action, meaning] of NODE_ACTIONS) {
    const subcommand = onNode(action, meaning, 'a broker, or 100 for the controller');
    applies(subcommand, (nodeId: number) => ({ type: 'node.act', action, nodeId }));
  }
  applies(
    command.command('add').description('add a broker, with the next id').argument('<rack>'),
    (rack: string) => ({ type: 'broker.add', rack }),
  );
  applies(onNode('remove', 'move its replicas away, then delete it'), (nodeId: number) => ({
    type: 'broker.remove',
    nodeId,
  }));
  applies(
    onNode('fill-disk', 'fail every write to its disk, until the fault is cleared'),
    (nodeId: number) => ({
      type: 'disk.fill',
      nodeId,
    }),
  );
}
