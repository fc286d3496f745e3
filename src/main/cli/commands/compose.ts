import type { Command } from 'commander';
import { portSchema } from '../../../shared/cluster/spec.ts';
import { composeFile } from '../../../shared/mirror/compose.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { onCluster } from '../support/data-option.ts';
import { worldState } from '../support/running-cluster.ts';

export function define(command: Command): void {
  onCluster(command)
    .option(
      '--port <port>',
      'broker i is published on loopback at this port plus i (default: 19092)',
      wholeNumber,
    )
    .action(async ({ port }: { port?: number }) => {
      const { cluster } = await worldState(command);
      process.stdout.write(composeFile(cluster, portSchema.optional().parse(port)));
    });
}
