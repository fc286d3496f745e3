import type { Disk } from '../../runtime/disk.ts';
import { all, start, type Task } from '../../runtime/task.ts';
import type { LogContext } from './context.ts';
import { tryTask } from './failures.ts';
import { DELETED, INDEX_EXTENSIONS, offsetFile, PARTITION_METADATA } from './file-names.ts';

export function readTopicId(disk: Disk, folder: string): string | undefined {
  return /^topic_id: (\S+)/m.exec(disk.readWhole(`${folder}/${PARTITION_METADATA}`)?.toString() ?? '')?.[1];
}

/** The folder of one log: its small files, and the removal of its segments. */
export class LogFolder {
  readonly path: string;
  /** False for a new log whose disk has been full ever since. */
  exists = false;
  readonly #context: LogContext;
  readonly #unflushed = new Set<string>();
  #hasNewNames = false;

  constructor(context: LogContext, path: string) {
    this.#context = context;
    this.path = path;
  }

  make(topicId: string): void {
    this.#context.disk.makeFolder(this.path);
    this.replace(PARTITION_METADATA, `version: 0\ntopic_id: ${topicId}`);
    this.exists = true;
  }

  replace(name: string, content: string): void {
    const path = `${this.path}/${name}`;
    this.#context.disk.replace(path, content);
    this.#unflushed.add(path);
    this.#hasNewNames = true;
  }

  createEmpty(path: string): void {
    this.#context.disk.createEmpty(path);
    this.#hasNewNames = true;
  }

  /** The `.log` goes first, since the indexes of no segment are harmless and are cleared at the next start. */
  deleteSegment(baseOffset: number, stage = ''): void {
    for (const extension of ['.log', ...INDEX_EXTENSIONS])
      this.#context.disk.delete(offsetFile(this.path, baseOffset, extension + stage));
  }

  /** Renames the segment's files, and removes them after the delay. */
  retireSegment(baseOffset: number, delayMs: number, extensions = ['.log', ...INDEX_EXTENSIONS]): void {
    const { disk, process } = this.#context;
    for (const extension of extensions) {
      const path = offsetFile(this.path, baseOffset, extension);
      if (disk.sizeOf(path) === undefined) continue;
      disk.rename(path, path + DELETED);
      process.after(delayMs, () => start(tryTask(disk.discard(process, path + DELETED))));
    }
  }

  *flush(): Task {
    if (!this.#hasNewNames) return;
    const { disk, process } = this.#context;
    const files = [...this.#unflushed].map((path) => disk.flush(process, path));
    this.#unflushed.clear();
    this.#hasNewNames = false;
    yield* all([...files, disk.flushFolder(process, this.path)]);
  }
}
