import { join } from 'node:path';
import type { ClusterEvent } from '../../shared/events/cluster.ts';
import { Cluster, type ClusterOptions } from '../cluster/cluster.ts';
import { Ledger } from '../ledger/ledger.ts';
import { PinnableFileSystem } from '../runtime/pinnable-file-system.ts';
import type { Process } from '../runtime/process.ts';
import type { Task } from '../runtime/task.ts';
import { IN_MEMORY } from '../storage/database.ts';
import { DeferredWrites } from '../storage/deferred-writes.ts';
import type { Pulse } from './pulse.ts';
import { DATABASE_FILES } from './saved/capture.ts';
import { Sinks } from './consumers/sinks.ts';
import { openWorldDatabase } from './saved/database.ts';
import { GroupWatch } from './groups/group-watch.ts';
import { countRecords } from './records/count.ts';
import { logSource } from './records/log-source.ts';
import { pauseActors, Roster } from './roster.ts';
import type { WorldContext } from './context.ts';
import { Terminals } from './terminal/terminals.ts';
import { Timeline } from './timeline/timeline.ts';
import { Traffic } from './traffic/traffic.ts';

export interface WorldOptions extends Omit<ClusterOptions, 'databasePath' | 'emit' | 'wiretap'> {
  /** Where its SQLite files are. Without it they live in memory. */
  readonly folder?: string | undefined;
  /** Hears the cluster's events, those of its start too. */
  readonly onEvent?: (event: ClusterEvent) => void;
}

const databasePath = (folder: string | undefined, file: string): string =>
  folder === undefined ? IN_MEMORY : join(folder, file);

/** Opens the cluster, and wires to it all that listens to its events. */
export function* openContext(
  { folder, onEvent, ...options }: WorldOptions,
  clock: Process,
  pulse: Pulse,
): Task<WorldContext> {
  const database = openWorldDatabase(databasePath(folder, DATABASE_FILES.world));
  clock.onExit(() => database.close());
  const files = new PinnableFileSystem(options.runtime.files);
  if (options.moment) pauseActors(database);
  const writes = new DeferredWrites(database, clock, ({ message }) =>
    timeline.add({ type: 'save-failed', message }),
  );
  const timeline: Timeline = new Timeline(clock, writes.sibling());
  const ledger = new Ledger(clock, writes, (finding) => timeline.add({ type: 'finding-made', finding }));
  const sinks = new Sinks(writes, timeline);
  const groups = new GroupWatch(clock);
  const terminals = new Terminals(() => pulse.quicken());
  const emit = (event: ClusterEvent): void => {
    ledger.observe(event);
    groups.observe(event);
    timeline.add(event);
    onEvent?.(event);
    pulse.quicken();
  };
  const random = options.runtime.random.fork('actors');
  const operatorRandom = options.runtime.random.fork('operator');
  const traffic = new Traffic(clock);
  const { wiretap } = traffic;
  const cluster = yield* Cluster.open({
    ...options,
    runtime: { ...options.runtime, files },
    databasePath: databasePath(folder, DATABASE_FILES.cluster),
    emit,
    wiretap,
  });
  groups.attach({
    groups: () => cluster.groups(),
    countRecords: (ranges) => countRecords(cluster, ranges),
  });
  const producers: WorldContext['producers'] = new Roster(database, 'producer');
  return {
    clock,
    random,
    operatorRandom,
    files,
    cluster,
    batches: logSource(cluster),
    ledger,
    sinks,
    groups,
    terminals,
    lowLevelSteps: new Map(),
    timeline,
    traffic,
    writes,
    producers,
  };
}
