import type { Command } from '../../../shared/commands.ts';
import type { Setup } from '../../../shared/labs/setup.ts';
import type { Lab } from '../file/lab.ts';
import { Misfit } from '../file/lenient.ts';
import type { Deed } from '../simulation.ts';
import { changed, readFix } from './changes.ts';

/** A command that defines or configures something, as a change to a set-up. */
function changeOf(command: Command): object | undefined {
  switch (command.type) {
    case 'broker.configure':
      return { cluster: { settings: command.settings } };
    case 'topic.create':
    case 'topic.configure': {
      const { type: _, topic, ...spec } = command;
      return { topics: { [topic]: spec } };
    }
    case 'consumer.change': {
      const { type: _, name, ...spec } = command;
      return { consumers: { [name]: spec } };
    }
    case 'producer.save': {
      const { name, ...spec } = command.producer;
      return { producers: { [name]: spec } };
    }
    case 'consumer.save': {
      const { name, ...spec } = command.consumer;
      return { consumers: { [name]: spec } };
    }
    default:
      return undefined;
  }
}

/** Saving an actor gives all of its settings, so those that it had go first. */
function clearingOf(command: Command): object {
  if (command.type === 'producer.save') return { producers: { [command.producer.name]: { settings: null } } };
  return command.type === 'consumer.save'
    ? { consumers: { [command.consumer.name]: { settings: null } } }
    : {};
}

/** The set-up with those of a learner's edits that a fix may make. */
export function withEdits(lab: Lab, setup: Setup, deeds: readonly Deed[]): Setup {
  return deeds.reduce((edited, { command, ending, on }) => {
    const change = on === 'primary' && ending && !ending.error && changeOf(command);
    try {
      return change ? readFix(lab, changed(changed(edited, clearingOf(command)), change)) : edited;
    } catch (error) {
      if (error instanceof Misfit) return edited;
      throw error;
    }
  }, setup);
}
