import type { LowLevelEntry } from '../../shared/actors/low-level.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import type { ClientEnvironment } from '../client/environment.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { KafkaDial } from '../protocol/transport.ts';
import type { PinnableFileSystem } from '../runtime/pinnable-file-system.ts';
import { Process } from '../runtime/process.ts';
import type { Random } from '../runtime/random.ts';
import type { DeferredWrites } from '../storage/deferred-writes.ts';
import type { Sinks } from './consumers/sinks.ts';
import type { GroupWatch } from './groups/group-watch.ts';
import type { ProducerRoster } from './producers/producers.ts';
import type { BatchSource } from './records/source.ts';
import type { Terminals } from './terminal/terminals.ts';
import type { Timeline } from './timeline/timeline.ts';
import type { Traffic } from './traffic/traffic.ts';

/** What clients need of a cluster, whether it runs here or is a real one elsewhere. */
export type KafkaCluster = Pick<Cluster, 'bootstrapServers' | 'status' | 'groups'> & {
  dialFrom(process: Process): KafkaDial;
};

/** What surrounds every actor of one world. */
export interface ClientContext {
  /** It ends with the world, and takes every process that it launched with it. */
  readonly clock: Process;
  readonly random: Random;
  /** A stream apart, so that looking at a world does not shift its actors' draws. */
  readonly operatorRandom: Random;
  /** For a cluster that is further away than this process. */
  readonly operatorSettings?: Overrides;
  readonly cluster: KafkaCluster;
  readonly batches: BatchSource;
  readonly ledger: Pick<Ledger, 'watchProducer' | 'watchConsumer' | 'onceReadable' | 'forgetGroup'>;
  readonly producers: ProducerRoster;
  readonly sinks: Sinks;
  readonly timeline: Timeline;
  readonly groups: GroupWatch;
  /** By consumer, oldest first. */
  readonly lowLevelSteps: Map<string, readonly LowLevelEntry[]>;
  readonly writes: DeferredWrites;
}

/** The context of a cluster that runs here, whose files, messages and events can all be seen. */
export interface WorldContext extends ClientContext {
  readonly files: PinnableFileSystem;
  readonly cluster: Cluster;
  readonly ledger: Ledger;
  readonly terminals: Terminals;
  readonly traffic: Traffic;
}

/** A new process on the host of that name. */
export function launch({ clock, cluster, random }: ClientContext, host: string): ClientEnvironment {
  const process = new Process(clock, host);
  process.onExit(clock.onExit(() => process.kill()));
  return { process, dial: cluster.dialFrom(process), random: random.fork(host) };
}

export function connectionSettings({ cluster }: ClientContext, host: string): Overrides {
  return { 'bootstrap.servers': cluster.bootstrapServers, 'client.id': host };
}

/** `reasons` names the settings that an actor cannot be given, and says why. */
export function refuseSettings(settings: Overrides, reasons: Overrides): void {
  const all = {
    'bootstrap.servers': 'it always talks to this cluster',
    'client.id': 'its name is its id',
    ...reasons,
  };
  for (const [name, reason] of Object.entries(all))
    if (name in settings) throw new UserError(`${name} cannot be set here: ${reason}.`);
}

/** How long an actor gets to finish when it is deleted or its world closes. */
export const FAREWELL_MS = 2000;
