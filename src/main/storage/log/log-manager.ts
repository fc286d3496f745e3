import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { BrokerSettings } from '../../../shared/settings/broker.ts';
import { partitionKey, type PartitionKey } from '../../../shared/topic-partition.ts';
import { start, type Task } from '../../runtime/task.ts';
import { BackgroundWork } from './background-work.ts';
import { Checkpoints } from './checkpoints.ts';
import type { LogContext } from './context.ts';
import { tryTask, tryWrite } from './failures.ts';
import { LocalLog } from './local-log.ts';
import { LogDirectory, type FoundLog } from './log-directory.ts';
import { Log } from './log.ts';
import { recover } from './recovery.ts';
import { leaveMarker, takeMarker } from './shutdown-marker.ts';
import { eachInSlices } from './slices.ts';

/** Enough to keep the disk busy while a broker starts or stops. */
const LOGS_AT_ONCE = 4;

export interface LogManagerOptions extends Omit<LogContext, 'checkpoints' | 'unsaved'> {
  settings(): BrokerSettings;
  /** For damage that is found after `load`. It is called inside the operation that met it. */
  onDamaged(log: Log): void;
}

/** The logs on one broker's disk, for one life of its process. */
export class LogManager {
  readonly #options: LogManagerOptions;
  readonly #context: LogContext;
  readonly #directory: LogDirectory;
  readonly #background: BackgroundWork;
  readonly #logs = new Map<PartitionKey, Log>();
  #loaded = false;

  constructor(options: LogManagerOptions) {
    const logs = () => this.logs;
    this.#options = options;
    this.#context = { ...options, checkpoints: new Checkpoints(options.disk, logs), unsaved: new Set() };
    this.#directory = new LogDirectory(this.#context);
    this.#background = new BackgroundWork(this.#context, options.settings, logs);
  }

  get logs(): Iterable<Log> {
    return this.#logs.values();
  }

  /** Deleted topics whose folders wait out file.delete.delay.ms. */
  get pendingDeletions(): { topic: string; topicId: string }[] {
    return this.#directory.pendingDeletions;
  }

  get(topicId: string, partition: number): Log | undefined {
    return this.#logs.get(partitionKey(topicId, partition));
  }

  /** The epoch is that of a clean stop, after which nothing has gone missing (KIP-966). */
  *load(): Task<{ previousBrokerEpoch: number | undefined }> {
    const { disk, process, checkpoints } = this.#context;
    tryWrite(() => disk.makeFolder(''));
    const stop = takeMarker(disk);
    if (stop) start(tryTask(disk.flushFolder(process, '')));
    checkpoints.load();

    const unaccounted = checkpoints.foldersWithRecords;
    const found: FoundLog[] = [];
    yield* eachInSlices(process, this.#directory.survey(), function* (log) {
      found.push(log);
    });
    // Of a log and a copy that someone made beside it, the one in the checkpoint is opened.
    found.sort((a, b) => Number(unaccounted.has(b.folder)) - Number(unaccounted.has(a.folder)));
    const open = (log: FoundLog) => this.#open(log, stop?.checkpointed === true, unaccounted);
    yield* eachInSlices(process, found, open, LOGS_AT_ONCE);
    this.#loaded = true;
    const hasLost = stop?.checkpointed && unaccounted.size > 0;
    if (hasLost) for (const folder of unaccounted) this.#directory.reportIfMissing(folder);
    return { previousBrokerEpoch: hasLost ? undefined : stop?.brokerEpoch };
  }

  /** Succeeds on a full disk too. The folder is then made by the first append that finds room. */
  create({ topic, topicId, partition }: PartitionRef): Log {
    const ref = { topic, topicId, partition };
    const log = this.#add(ref, this.#directory.claim(ref));
    this.#context.checkpoints.review(log);
    tryWrite(() => log.local.prepare());
    return log;
  }

  /** Call once the topics' settings are known, since retention and compaction act on them. */
  startBackgroundWork(): void {
    this.#background.start();
  }

  delete(log: Log): void {
    if (this.#withdraw(log)) this.#directory.delete(log.local.folder.path, log.local.partition);
  }

  /** Sets the log's folder aside, and returns an empty log to fill from the leader. */
  rebuild(log: Log): Log {
    if (this.#withdraw(log)) this.#directory.setAside(log.local.folder.path, log.local.partition);
    return this.create(log);
  }

  /** The stop counts as clean if every record is flushed, which a full disk does not prevent. */
  *close(brokerEpoch: number): Task {
    const { disk, process, checkpoints } = this.#context;
    this.#background.stop();
    const sound = [...this.logs].filter((log) => log.health.isUsable).map((log) => log.local);
    for (const log of this.logs) log.health.closed = true;
    yield* eachInSlices(process, sound, (log) => tryTask(closeLog(log)), LOGS_AT_ONCE);
    const checkpointed =
      tryWrite(() => checkpoints.saveAll()) && (yield* tryTask(checkpoints.flush(process)));
    if (sound.every((log) => log.removed || log.flusher.flushedOffset >= log.endOffset))
      leaveMarker(disk, { brokerEpoch, checkpointed });
  }

  /** Strikes the folder from `unaccounted` if its log has all that it had flushed. */
  *#open({ folder, ...partition }: FoundLog, wasClean: boolean, unaccounted: Set<string>): Task {
    if (this.get(partition.topicId, partition.partition)) return;
    const log = this.#add(partition, folder);
    const saved = this.#context.checkpoints.offsetsOf(folder);
    try {
      yield* recover(log.local, saved.recoveryPoint, wasClean);
    } catch (error) {
      if (log.health.failure(error, true) === error) throw error;
    }
    if (log.logEndOffset >= saved.recoveryPoint) unaccounted.delete(folder);
    log.restore(saved);
  }

  #add(partition: PartitionRef, folder: string): Log {
    const onDamaged = (log: Log) => this.#loaded && this.#options.onDamaged(log);
    const log = new Log(new LocalLog(this.#context, partition, folder), onDamaged);
    this.#logs.set(partitionKey(log.topicId, log.partition), log);
    return log;
  }

  /** Says whether the log leaves a folder behind. */
  #withdraw(log: Log): boolean {
    if (this.get(log.topicId, log.partition) !== log) return false;
    this.#logs.delete(partitionKey(log.topicId, log.partition));
    log.health.closed = true;
    log.local.abandon();
    const { folder } = log.local;
    if (!folder.exists) this.#directory.release(folder.path);
    return folder.exists;
  }
}

function* closeLog(log: LocalLog): Task {
  if (log.removed) return;
  log.seal();
  log.pruneSnapshots();
  yield* log.flusher.flushTo(log.endOffset);
}
