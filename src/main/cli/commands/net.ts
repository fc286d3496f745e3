import type { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';
import { applies } from '../running-cluster.ts';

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

  applies(
    onNode('isolate', 'cut it off from the other brokers and the controller; clients still reach it'),
    (nodeId: number) => ({ type: 'net.isolate', nodeId }),
  );
  applies(onNode('stall', 'block its replica fetches; its heartbeats go on'), (nodeId: number) => ({
    type: 'net.stall',
    nodeId,
  }));
  applies(onLink('cut', 'block a link'), (from: End, to: End, { oneWay }: LinkFlags) => ({
    type: 'net.cut',
    from,
    to,
    bothWays: !oneWay,
  }));
  applies(
    onLink('delay', 'slow a link down').argument('<ms>', 'the delay of each message', wholeNumber),
    (from: End, to: End, delayMs: number, { oneWay }: LinkFlags) => ({
      type: 'net.delay',
      from,
      to,
      delayMs,
      bothWays: !oneWay,
    }),
  );
  applies(subcommand('heal', 'clear every fault of links and requests'), () => ({ type: 'net.heal' }));
}

function linkEnd(text: string): End {
  return /^\d+$/.test(text) ? Number(text) : text;
}
