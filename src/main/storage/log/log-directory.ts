import type { PartitionRef } from '../../../shared/events/cluster.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { TEMPORARY_SUFFIX } from '../../runtime/disk.ts';
import { sleep, start, type Task } from '../../runtime/task.ts';
import type { LogContext } from './context.ts';
import { tryTask, tryWrite } from './failures.ts';
import { offsetsNamed } from './file-names.ts';
import { readTopicId } from './log-folder.ts';

const LOG_NAME = /^([\w.-]+)-(\d+)$/;
const DELETED_NAME = /^([\w.-]+)-(\d+)\.[0-9a-f]{32}-delete$/;
/** Holds a log whose name was taken: macOS and Windows see one folder in `Orders-0` and `orders-0`. */
const TWIN = '.twin';
const MAX_NAME_LENGTH = 255;
const RETRY_MS = 1000;

export interface FoundLog extends PartitionRef {
  readonly folder: string;
}

const nameOf = (folder: string): string => folder.slice(folder.indexOf('/') + 1);

/** The folders of a broker's logs: their names, and their way out. */
export class LogDirectory {
  readonly #context: LogContext;
  /** In lower case. */
  readonly #taken = new Set<string>();
  /** By the name that they have until they are removed. */
  readonly #deleted = new Map<string, PartitionRef>();

  constructor(context: LogContext) {
    this.#context = context;
  }

  get pendingDeletions(): { topic: string; topicId: string }[] {
    const topics = new Map([...this.#deleted.values()].map(({ topic, topicId }) => [topicId, topic]));
    return [...topics].map(([topicId, topic]) => ({ topic, topicId }));
  }

  /** Every log on the disk. It also takes up the deletions that were pending. */
  *survey(): Generator<FoundLog> {
    const { disk } = this.#context;
    const folders = disk
      .list('')
      .flatMap((name) => (name.endsWith(TWIN) ? disk.list(name).map((inner) => `${name}/${inner}`) : [name]));
    for (const folder of folders) {
      const name = nameOf(folder);
      const [, topic, partition] = LOG_NAME.exec(name) ?? DELETED_NAME.exec(name) ?? [];
      if (topic === undefined || disk.sizeOf(folder) !== undefined) continue;
      const topicId = readTopicId(disk, folder);
      const found = { topic, topicId: topicId ?? '', partition: Number(partition) };
      if (DELETED_NAME.test(name)) {
        start(this.#removeLater(folder, found));
      } else if (
        topicId === undefined &&
        disk.list(folder).every((file) => file.endsWith(TEMPORARY_SUFFIX))
      ) {
        disk.delete(folder);
      } else {
        this.#taken.add(folder.toLowerCase());
        // Its records may be those of an earlier topic with this name.
        if (topicId === undefined) this.setAside(folder, found);
        else yield { ...found, folder };
      }
    }
  }

  /** For a folder that should hold records. Recovery speaks for one that still has a segment. */
  reportIfMissing(folder: string): void {
    if (offsetsNamed(this.#context.disk.list(folder), '.log').length > 0) return;
    const [, topic = '', partition] = LOG_NAME.exec(nameOf(folder)) ?? [];
    this.#report('log-missing', folder, { topic, topicId: '', partition: Number(partition) });
  }

  /** A folder for a new log. */
  claim(partition: PartitionRef): string {
    const name = partitionName(partition);
    const folder = this.#taken.has(name.toLowerCase()) ? `${this.#uniqueId()}${TWIN}/${name}` : name;
    this.#taken.add(folder.toLowerCase());
    return folder;
  }

  /** For a log that never got to make its folder. */
  release(folder: string): void {
    this.#taken.delete(folder.toLowerCase());
  }

  delete(folder: string, partition: PartitionRef): void {
    this.#move(folder, partition, 'delete', (renamed) => {
      this.#report('log-folder-renamed', renamed, partition);
      start(this.#removeLater(renamed, partition));
    });
  }

  /** Such a folder is the user's to look into and to delete. */
  setAside(folder: string, partition: PartitionRef): void {
    this.#move(folder, partition, 'damaged', (renamed) => this.#report('log-set-aside', renamed, partition));
  }

  #move(folder: string, partition: PartitionRef, label: string, onMoved: (renamed: string) => void): void {
    const { disk, process } = this.#context;
    const suffix = `-${partition.partition}.${this.#uniqueId()}-${label}`;
    const renamed = partition.topic.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
    // Windows refuses while a file in it is open, be it to a read of ours or to another program.
    if (!tryWrite(() => disk.renameFolder(folder, renamed))) {
      if (disk.list(folder).length === 0) return this.release(folder);
      return void process.after(RETRY_MS, () => this.#move(folder, partition, label, onMoved));
    }
    this.release(folder);
    if (folder.includes('/')) tryWrite(() => disk.delete(folder.slice(0, folder.indexOf('/'))));
    onMoved(renamed);
  }

  *#removeLater(folder: string, partition: PartitionRef): Task {
    const { disk, process } = this.#context;
    this.#deleted.set(folder, partition);
    yield* sleep(process, this.#context.topicSettings(partition.topic)['file.delete.delay.ms']);
    while (!(yield* tryTask(disk.discard(process, folder)))) yield* sleep(process, RETRY_MS);
    this.#deleted.delete(folder);
    this.#report('log-folder-removed', folder, partition);
  }

  #report(
    type: 'log-missing' | 'log-set-aside' | 'log-folder-renamed' | 'log-folder-removed',
    folder: string,
    partition: PartitionRef,
  ): void {
    this.#context.emit({ type, partition, folder: this.#context.disk.locate(folder) });
  }

  #uniqueId(): string {
    return Buffer.from(this.#context.random.uuid(), 'base64url').toString('hex');
  }
}
