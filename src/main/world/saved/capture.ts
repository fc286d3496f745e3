import { join } from 'node:path';
import { logFolderOf } from '../../cluster/broker/broker.ts';
import type { Moment } from '../../cluster/nodes/moment.ts';
import type { PinnedFile } from '../../runtime/pinnable-file-system.ts';
import { copyDatabase } from '../../storage/database.ts';
import type { WorldContext } from '../context.ts';

export const DATABASE_FILES = { cluster: 'cluster.sqlite', world: 'world.sqlite' };

/** Lies beside them from the unpacking of a snapshot until its first opening. */
export const MOMENT_FILE = 'moment.json';

/** A world as it was inside one event. It runs on meanwhile, and its clients notice nothing. */
export interface Capture {
  readonly moment: Moment;
  /** Every broker's, readable as they were until `release`. */
  readonly files: readonly PinnedFile[];
  release(): void;
}

export function capture({ cluster, files, writes }: WorldContext, folder: string): Capture {
  writes.flushWithSiblings();
  copyDatabase(writes.database, join(folder, DATABASE_FILES.world));
  const moment = cluster.capture(join(folder, DATABASE_FILES.cluster));
  return {
    moment,
    files: files.pin(moment.brokers.map(({ id }) => logFolderOf(id))),
    release: () => files.unpin(new Error('The capture was released.')),
  };
}
