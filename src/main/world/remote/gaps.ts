import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';

const MAX_GAPS = 3;

/** What one look at a real cluster could not read. A part that is denied or down costs only itself. */
export class Gaps {
  readonly messages: string[] = [];

  *try<T>(task: Task<T>): Task<T | undefined> {
    try {
      return yield* task;
    } catch (error) {
      return void this.#add(error);
    }
  }

  note(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.#add(error);
    }
  }

  #add(error: unknown): void {
    if (!(error instanceof UserError)) throw error;
    if (this.messages.length < MAX_GAPS && !this.messages.includes(error.message))
      this.messages.push(error.message);
  }
}
