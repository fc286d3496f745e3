import type { Command } from 'commander';
import { formatBytes } from '../../../shared/format.ts';
import { UserError } from '../../../shared/user-error.ts';
import { onCluster } from '../support/data-option.ts';
import { call, callJob } from '../support/running-cluster.ts';
import { table } from '../support/table.ts';

export function define(command: Command): void {
  const add = (usage: string, description: string): Command =>
    onCluster(command.command(usage)).description(description);

  add('list', 'list the checkpoints, newest first').action(async (_flags, self: Command) => {
    const checkpoints = await call(self, 'listCheckpoints', {});
    const rows = checkpoints.map(({ name, takenAtMs, sizeBytes }) => [
      name,
      new Date(takenAtMs).toJSON(),
      formatBytes(sizeBytes),
    ]);
    console.log(table(['NAME', 'TAKEN', 'SIZE'], rows));
  });
  add('save <name>', 'keep the cluster as it is now').action(async (name: string, _flags, self: Command) => {
    await callJob(self, 'Saving', 'saveCheckpoint', { name });
  });
  add('restore <name>', 'go back to a checkpoint, and lose all that came since').action(
    async (name: string, _flags, self: Command) => {
      await callJob(self, 'Restoring', 'restoreCheckpoint', await named(self, name));
    },
  );
  add('delete <name>', 'delete a checkpoint').action(async (name: string, _flags, self: Command) => {
    await call(self, 'deleteCheckpoint', await named(self, name));
  });
}

async function named(command: Command, name: string): Promise<{ checkpointId: string }> {
  const checkpoint = (await call(command, 'listCheckpoints', {})).find((each) => each.name === name.trim());
  if (!checkpoint) throw new UserError(`There is no checkpoint named ${name}.`);
  return { checkpointId: checkpoint.checkpointId };
}
