import { InvalidArgumentError, type Command } from 'commander';
import {
  clusterSpecSchema,
  dealRacks,
  DEFAULT_PORT,
  DEFAULT_RACKS,
  MAX_BROKERS,
  portSchema,
} from '../../../shared/cluster/spec.ts';
import { commaList, wholeNumber } from '../../tools/support/arguments.ts';
import { PortInUseError } from '../../../shared/port-in-use-error.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Workbench } from '../../workbench/workbench.ts';
import { dataDirOf, dataOption } from '../support/data-option.ts';
import { host } from '../support/hosting.ts';

interface Flags {
  brokers?: number;
  racks?: string[];
  combined?: true;
  port?: number;
  moveTo?: number;
  config?: Record<string, string>;
  host?: string;
  advertisedHost?: string;
  ui?: true;
}

/** These describe a new cluster. The others hold for one launch. */
const CREATION_FLAGS = ['brokers', 'racks', 'combined', 'port', 'config'] as const;

export function define(command: Command): void {
  command
    .addOption(dataOption())
    .option('--brokers <count>', 'how many brokers (default: 3, or one for each rack label)', wholeNumber)
    .option('--racks <a,b,...>', `rack labels, dealt in order (default: ${DEFAULT_RACKS.join()})`, commaList)
    .option('--combined', 'run the controller on the brokers, rather than as node 100')
    .option('--port <port>', `broker 0's port, or 0 for free ones (default: ${DEFAULT_PORT})`, wholeNumber)
    .option(
      '--move-to <port>',
      'move a saved cluster to other ports, as --port places a new one',
      wholeNumber,
    )
    .option('--config <key=value>', 'a broker setting; repeat it for more', addSetting)
    .option('--host <host>', 'the address that brokers listen on (default: 127.0.0.1)', hostName)
    .option(
      '--advertised-host <host>',
      'the address that brokers give to clients (default: --host)',
      hostName,
    )
    .option('--ui', 'serve the app to a browser too')
    .action((flags: Flags) =>
      host({
        dataDir: dataDirOf(command),
        ui: flags.ui ?? false,
        hosts: { listenHost: flags.host, advertisedHost: flags.advertisedHost },
        open: (workbench) =>
          (workbench.holdsCluster ? reopen(workbench, flags) : create(workbench, flags)).catch(
            (error: unknown) => offerFreePorts(workbench, error),
          ),
      }),
    );
}

async function create(workbench: Workbench, flags: Flags): Promise<void> {
  const { combined, moveTo, port = moveTo, config: settings } = flags;
  const racks = dealRacks(flags.brokers, flags.racks);
  await workbench.clusters.createCluster(clusterSpecSchema.parse({ racks, combined, port, settings }));
}

async function reopen(workbench: Workbench, flags: Flags): Promise<void> {
  // A cluster that was just imported has no ports yet.
  const { isFresh } = workbench.clusters.get(undefined).folder;
  await workbench.clusters.resume({
    port: portSchema.optional().parse(flags.moveTo ?? (isFresh ? flags.port : undefined)),
  });
  const ignored = CREATION_FLAGS.filter(
    (name) => flags[name] !== undefined && !(isFresh && name === 'port'),
  ).map((name) => `--${name}`);
  if (ignored.length === 0) return;
  console.error(`Reopened the cluster in ${workbench.dataDir} as it was, and ignored ${ignored.join(', ')}.`);
}

async function offerFreePorts(workbench: Workbench, error: unknown): Promise<never> {
  if (!(error instanceof PortInUseError)) throw error;
  const free = await workbench.clusters.findFreePorts({ count: MAX_BROKERS, from: DEFAULT_PORT }, undefined);
  const flag = workbench.holdsCluster ? '--move-to' : '--port';
  throw new UserError(`${error.message} Those from ${free} on are free: take them with ${flag} ${free}.`);
}

/** An empty one would mean every address of the machine. */
function hostName(text: string): string {
  if (!/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i.test(text)) {
    throw new InvalidArgumentError('It must be a host name or an IP address, with no port.');
  }
  return text;
}

function addSetting(text: string, settings: Flags['config']): Flags['config'] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('It must be KEY=VALUE.');
  return { ...settings, [name.trim()]: value };
}
