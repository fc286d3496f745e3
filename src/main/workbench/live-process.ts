import { UserError } from '../../shared/user-error.ts';
import { LiveClock } from '../runtime/live-clock.ts';
import { Process } from '../runtime/process.ts';
import { Random } from '../runtime/random.ts';
import { toPromise, type Task } from '../runtime/task.ts';

/** A process on real time and outside any cluster, with promises in place of tasks. */
export class LiveProcess implements Disposable {
  readonly process: Process;
  readonly random = Random.unseeded();

  constructor(name: string) {
    const clock = new LiveClock();
    this.process = new Process(clock, name);
    this.process.onExit(() => clock.stop());
  }

  /** Rejects if the process ends first, since nothing then wakes its tasks. */
  run<T>(task: Task<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const cancel = (): void => reject(new UserError('Cancelled.'));
    if (this.process.state === 'dead') cancel();
    else void toPromise(task).then(resolve, reject).finally(this.process.onExit(cancel));
    return promise;
  }

  [Symbol.dispose](): void {
    this.process.kill();
  }
}
