import type { ConsumerCommand } from '../../shared/actors/consumer.ts';
import type { ProducerCommand } from '../../shared/actors/producer.ts';
import type { AdminCommand } from '../../shared/cluster/admin-commands.ts';
import type { Command } from '../../shared/commands.ts';
import type { GroupCommand } from '../../shared/groups/commands.ts';
import type { TerminalCommand } from '../../shared/terminal.ts';

export const isForProducers = (command: Command): command is ProducerCommand =>
  command.type.startsWith('producer.');
export const isForConsumers = (command: Command): command is ConsumerCommand =>
  /^(consumer|sink)\./.test(command.type);
export const isForGroups = (command: Command): command is GroupCommand => command.type.startsWith('group.');
export const isForTerminal = (command: Command): command is TerminalCommand =>
  command.type.startsWith('terminal.');
export const isForAdmin = (command: Command): command is AdminCommand =>
  /^(topic\.|broker\.configure)/.test(command.type);
