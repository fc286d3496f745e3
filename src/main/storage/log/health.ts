import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { DiskError } from '../../runtime/file-system.ts';
import type { Task } from '../../runtime/task.ts';
import { DamageError, tryWrite } from './failures.ts';
import { DAMAGED, offsetFile } from './file-names.ts';
import type { LocalLog } from './local-log.ts';

const storageError = (message: string): KafkaError => new KafkaError(ErrorCode.KAFKA_STORAGE_ERROR, message);

/** Whether a log can be used, and the one place where a failure of its files becomes Kafka's storage error. */
export class Health {
  damage: string | undefined;
  closed = false;
  readonly #log: LocalLog;
  readonly #onDamaged: () => void;

  constructor(log: LocalLog, onDamaged: () => void) {
    this.#log = log;
    this.#onDamaged = onDamaged;
  }

  get isUsable(): boolean {
    return !this.closed && this.damage === undefined;
  }

  requireSound(): void {
    if (this.damage !== undefined) throw storageError(this.damage);
  }

  requireUsable(): void {
    this.requireSound();
    if (this.closed) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER, 'The log is closed.');
  }

  /** For work that leaves the log as it was if it fails. */
  attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.failure(error);
    }
  }

  *attemptTask<T>(task: Task<T>): Task<T> {
    try {
      return yield* task;
    } catch (error) {
      throw this.failure(error);
    }
  }

  /** For work that cannot be left half done. It must need no room on the disk. */
  change(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw this.failure(error, true);
    }
  }

  /** What to throw for the error. Unless it is of a kind that passes, the log is now damaged. */
  failure(error: unknown, isFatal = !(error instanceof DiskError && error.isPassing)): unknown {
    if (!(error instanceof DiskError || error instanceof DamageError)) return error;
    if (isFatal && this.isUsable) {
      const { context, folder } = this.#log;
      this.damage = error.message;
      context.unsaved.delete(this.#log);
      if (error instanceof DamageError)
        tryWrite(() => folder.createEmpty(offsetFile(folder.path, error.baseOffset, DAMAGED)));
      this.#log.emit({ type: 'log-damaged', damage: error.message });
      this.#onDamaged();
    }
    return storageError(error.message);
  }
}
