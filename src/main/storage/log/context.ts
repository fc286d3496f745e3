import type { StorageEvent } from '../../../shared/events/storage.ts';
import type { TopicSettings } from '../../../shared/settings/topic.ts';
import type { Disk } from '../../runtime/disk.ts';
import type { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import type { Checkpoints } from './checkpoints.ts';
import type { LocalLog } from './local-log.ts';

/** What the logs of one broker share. */
export interface LogContext {
  readonly disk: Disk;
  readonly process: Process;
  readonly random: Random;
  readonly checkpoints: Checkpoints;
  /** Logs that hold index entries or epochs in memory alone. They are written out every few seconds. */
  readonly unsaved: Set<LocalLog>;
  /** Called for each append, so it must be cheap. */
  topicSettings(topic: string): TopicSettings;
  /** The timestamp of something that is this old now. */
  cutoffMs(ageMs: number): number;
  emit(event: StorageEvent): void;
}
