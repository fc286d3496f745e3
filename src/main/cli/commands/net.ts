import type { Command } from 'commander';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { applies } from '../support/running-cluster.ts';

type End = number | string;
interface LinkFlags {
  oneWay?: true;
}

const END = 'a node\'s id, an actor\'s name, "outside" for clients on sockets, or "clients" for all';

export function define(command: Command): void {
  const subcommand = (name: string, meaning: string): Command => command.command(name).description(meaning);
  const onNode = (name: string, meaning: string): Command =>
    subcommand(name, meaning).argument('<id>', 'a node', wholeNumber);
  const onLink = (name: string, meaning: string): Command =>
    subcommand(name, meaning)
      .argument('<from>', END, linkEnd)
      .argument('<to>', 'the other end', linkEnd)
      .option('--one-way', 'leave the way back alone');

  const isolate = onNode(
    'isolate',
    'cut it off from the other brokers and the controller; clients still reach it',
  );
  applies(isolate, (nodeId: number) => ({ type: 'net.isolate', nodeId }));

  const stall = onNode('stall', 'block its replica fetches; its heartbeats go on');
  applies(stall, (nodeId: number) => ({ type: 'net.stall', nodeId }));

  const cut = onLink('cut', 'block a link');
  applies(cut, (from: End, to: End, flags: LinkFlags) => ({ type: 'net.cut', ...link(from, to, flags) }));

  const delay = onLink('delay', 'slow a link down').argument(
    '<ms>',
    'the delay of each message',
    wholeNumber,
  );
  applies(delay, (from: End, to: End, delayMs: number, flags: LinkFlags) => ({
    type: 'net.delay',
    ...link(from, to, flags),
    delayMs,
  }));

  applies(subcommand('heal', 'clear every fault of links and requests'), () => ({ type: 'net.heal' }));
}

const link = (from: End, to: End, { oneWay }: LinkFlags) => ({ from, to, bothWays: !oneWay });

function linkEnd(text: string): End {
  return /^\d+$/.test(text) ? Number(text) : text;
}
