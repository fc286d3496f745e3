import type { CopyReport } from '../../../shared/mirror/copy.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Copy } from '../../client/mirror/copy.ts';
import type { End } from '../../client/mirror/side.ts';
import type { Job } from '../../runtime/job.ts';
import type { Task } from '../../runtime/task.ts';
import { LiveProcess } from '../live-process.ts';
import type { Endpoint } from '../scope.ts';

const REPORT_MS = 100;

/** A process that reaches two clusters. */
export class Bridge extends LiveProcess {
  constructor() {
    super('mirror');
  }

  end({ bootstrapServers, dialFrom }: Endpoint): End {
    const { process, random } = this;
    const settings = { 'bootstrap.servers': bootstrapServers, 'client.id': 'mirror' };
    return { environment: { process, random, dial: dialFrom(process) }, settings };
  }

  /** Runs a copy, or its preview, as a job. A failure says which topics it leaves unfinished. */
  async carry(copy: Copy, work: Task<CopyReport>, { signal, report }: Job): Promise<CopyReport> {
    const { process } = this;
    if (signal.aborted) process.kill();
    signal.addEventListener('abort', () => process.kill());
    process.every(
      () => REPORT_MS,
      () => report(copy.progress.done, copy.progress.total),
    );
    try {
      return await this.run(work);
    } catch (error) {
      if (!(error instanceof UserError) || copy.touched.length === 0) throw error;
      const topics = copy.touched.join(', ');
      throw new UserError(`${error.message} On the target, these topics may be incomplete: ${topics}.`);
    }
  }
}
