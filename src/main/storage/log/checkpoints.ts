import type { Disk } from '../../runtime/disk.ts';
import type { Process } from '../../runtime/process.ts';
import { all, type Task } from '../../runtime/task.ts';
import { formatCheckpoint, parseCheckpoint } from './checkpoint-format.ts';
import type { Log } from './log.ts';

/** One file for each, with a line for every log. Where an offset says nothing new, its line is left out. */
const FILES = {
  recoveryPoint: {
    name: 'recovery-point-offset-checkpoint',
    offsetOf: (log: Log) => log.local.flusher.recoveryPoint,
  },
  highWatermark: { name: 'replication-offset-checkpoint', offsetOf: (log: Log) => log.highWatermark },
  logStartOffset: {
    name: 'log-start-offset-checkpoint',
    offsetOf: (log: Log) => (log.logStartOffset > log.local.firstOffset ? log.logStartOffset : undefined),
  },
  firstDirtyOffset: {
    name: 'cleaner-offset-checkpoint',
    offsetOf: (log: Log) => log.firstDirtyOffset || undefined,
  },
};

type Kind = keyof typeof FILES;
export type CheckpointedOffsets = Record<Kind, number>;

const KINDS = Object.keys(FILES) as Kind[];

/** The offsets that a broker saves for all of its logs together. */
export class Checkpoints {
  /** Spares an idle broker a look at every log. */
  highWatermarkMoved = false;
  readonly #disk: Disk;
  readonly #logs: () => Iterable<Log>;
  /** What the files say, by the folder of the log. */
  readonly #saved = new Map<Kind, Map<string, number>>();
  #overstated = false;

  constructor(disk: Disk, logs: () => Iterable<Log>) {
    this.#disk = disk;
    this.#logs = logs;
  }

  /** A file that is missing or corrupt counts as empty, which costs time at the start but no record. */
  load(): void {
    for (const kind of KINDS) {
      const lines = parseCheckpoint(this.#disk.readWhole(FILES[kind].name), /^(\S+) (\d+) (\d+)$/) ?? [];
      const entries = lines.map(
        ([topic, partition, offset]) => [`${topic}-${partition}`, Number(offset)] as const,
      );
      this.#saved.set(kind, new Map(entries));
    }
  }

  offsetsOf(folder: string): CheckpointedOffsets {
    const entries = KINDS.map((kind) => [kind, this.#saved.get(kind)?.get(folder) ?? 0]);
    return Object.fromEntries(entries) as CheckpointedOffsets;
  }

  /** Of the logs that had flushed records when the recovery points were last saved. */
  get foldersWithRecords(): Set<string> {
    const entries = [...(this.#saved.get('recoveryPoint') ?? [])];
    return new Set(entries.filter(([, offset]) => offset > 0).map(([folder]) => folder));
  }

  /** Call when a log's offsets may have gone back, or a new log takes the folder name of an old one. */
  review(log: Log): void {
    const saved = this.offsetsOf(log.local.folder.path);
    const actual = (kind: Kind) =>
      kind === 'logStartOffset' ? log.logStartOffset : FILES[kind].offsetOf(log);
    this.#overstated ||= KINDS.some((kind) => saved[kind] > (actual(kind) ?? 0));
  }

  /** A file may lag behind its logs. It must never be ahead of one that is written to. */
  settle(): void {
    if (this.#overstated) this.saveAll();
  }

  saveAll(): void {
    for (const kind of KINDS) this.save(kind);
    this.#overstated = false;
  }

  /** Writes the file if it is out of date. */
  save(kind: Kind): void {
    const { name, offsetOf } = FILES[kind];
    const offsets = new Map<string, number>();
    for (const log of this.#logs()) {
      const offset = offsetOf(log);
      if (offset !== undefined && log.local.folder.exists) offsets.set(log.local.folder.path, offset);
    }
    const saved = this.#saved.get(kind);
    if (saved?.size !== offsets.size || offsets.entries().some(([folder, at]) => saved.get(folder) !== at)) {
      const lines = [...offsets].map(([folder, offset]) => `${folder.replace(/-(?=\d+$)/, ' ')} ${offset}`);
      this.#disk.replace(name, formatCheckpoint(lines));
      this.#saved.set(kind, offsets);
    }
    if (kind === 'highWatermark') this.highWatermarkMoved = false;
  }

  *flush(process: Process): Task {
    const names = KINDS.map((kind) => FILES[kind].name).filter(
      (name) => this.#disk.sizeOf(name) !== undefined,
    );
    yield* all(names.map((name) => this.#disk.flush(process, name)));
  }
}
