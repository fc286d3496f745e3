import type { Route } from '../../shared/faults/reach.ts';
import type { ClusterEvent } from '../../shared/events/cluster.ts';
import type { BrokerSettings } from '../../shared/settings/broker.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import type { RequestMessage, ResponseMessage } from '../protocol/transport.ts';
import type { Clock } from '../runtime/clock.ts';
import type { FileSystem } from '../runtime/file-system.ts';
import type { Network } from '../runtime/network.ts';
import type { Random } from '../runtime/random.ts';
import type { Ports } from '../runtime/tcp.ts';
import type { Announcements } from './coordination/announcements.ts';
import type { Faults } from './faults.ts';

export interface ClusterRuntime {
  readonly clock: Clock;
  readonly random: Random;
  readonly files: FileSystem;
  /** A simulated cluster has none. */
  readonly ports?: Ports;
  /** How long a message takes when no fault slows it. By default, no time. */
  readonly latencyMs?: (route: Route) => number;
  /** Takes what must be released if the clock halts, after which no event can close it. */
  readonly onHalt?: (release: () => void) => void;
}

/** What surrounds every node of one cluster. Nodes reach each other only through its network. */
export interface Environment {
  readonly clusterId: string;
  readonly runtime: ClusterRuntime;
  readonly network: Network<RequestMessage, ResponseMessage>;
  readonly faults: Faults;
  readonly announcements: Announcements;
  staticOverrides(): Overrides;
  staticSettings(): BrokerSettings;
  /** The timestamp of something that is this old now. */
  cutoffMs(ageMs: number): number;
  emit(event: ClusterEvent): void;
}
