import type { ConsumerStatus } from './actors/consumer.ts';
import type { SinkStatus } from './actors/sink.ts';
import type { ProducerStatus } from './actors/producer.ts';
import type { ClockStatus } from './clock.ts';
import type { ClusterStatus } from './cluster/status.ts';
import type { RemoteStatus } from './connections/connection.ts';
import type { WatchedGroup } from './groups/status.ts';
import type { LabView } from './labs/view.ts';
import type { LedgerCounters } from './ledger/findings.ts';
import type { Failure } from './outcome.ts';
import type { Preferences } from './preferences.ts';
import type { TerminalStatus } from './terminal.ts';
import type { TrafficStatus } from './traffic.ts';
import type { Bilingual } from './words.ts';

export interface TimelineEntry {
  id: number;
  /** By the world's time of day. */
  atMs: number;
  tone: 'normal' | 'good' | 'bad';
  text: Bilingual;
}

export interface WorldState {
  cluster: ClusterStatus;
  groups: WatchedGroup[];
  producers: ProducerStatus[];
  consumers: ConsumerStatus[];
  sinks: SinkStatus[];
  terminals: TerminalStatus[];
  ledger: LedgerCounters;
  traffic: TrafficStatus;
  /** The id of the newest timeline entry, or 0. */
  lastEventId: number;
  /** Rises with each entry, and when one grows. */
  timelineRevision: number;
}

/** A world's state with that of its clock, which only whoever drives it can tell. */
export interface OpenState extends WorldState {
  clock: ClockStatus;
  /** Only in a lab's scope. */
  lab?: LabView;
  /** Only in a connection's scope. */
  remote?: RemoteStatus;
}

export type ScopeState =
  | { phase: 'stopped' }
  | { phase: 'opening' }
  | { phase: 'failed'; failure: Failure }
  | ({ phase: 'open' } & OpenState);

/** One of the workbench's worlds. A question names it by its id. */
export interface ScopeEntry {
  id: string;
  kind: 'cluster' | 'lab' | 'remote';
  name: string;
  phase: ScopeState['phase'];
  /** Only for a connection to a real cluster. */
  connection?: { isLocked: boolean; lacksSecrets: boolean };
}

/** What a viewer of one scope sees. It is `empty`, with no scope, until there is a cluster. */
export type WorkbenchState = (ScopeState | { phase: 'empty' }) & {
  scope: ScopeEntry | null;
  scopes: ScopeEntry[];
  preferences: Preferences;
};
