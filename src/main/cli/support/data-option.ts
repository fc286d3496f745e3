import { InvalidArgumentError, Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { defaultDataDir } from '../../workbench/default-folder.ts';

export function dataOption(): Option {
  return new Option('--data <dir>', `the cluster's folder (default: ${defaultDataDir()})`).argParser(
    (dir) => {
      // An unset shell variable must not make a cluster of the working directory.
      if (dir === '') throw new InvalidArgumentError('It needs the name of a folder.');
      return resolve(dir);
    },
  );
}

/** Adds the options by which a command finds the running cluster to act on. */
export function onCluster(command: Command): Command {
  return command
    .addOption(dataOption())
    .option('--cluster <name>', "which of the folder's clusters to act on (default: the one opened last)");
}

/** `--data` may stand before or after the command's name. */
export function dataDirOf(command: Command): string {
  return command.optsWithGlobals<{ data?: string }>().data ?? defaultDataDir();
}
