import type { Command } from 'commander';
import { applies } from '../support/running-cluster.ts';
import { NODE_ACTIONS } from '../support/node-actions.ts';

export function define(command: Command): void {
  for (const [action, meaning] of NODE_ACTIONS) {
    const subcommand = command.command(action).description(meaning).argument('<rack>');
    applies(subcommand, (rack: string) => ({ type: 'rack.act', action, rack }));
  }
}
