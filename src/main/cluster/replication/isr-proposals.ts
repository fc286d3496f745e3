import { ErrorCode } from '../../protocol/errors.ts';
import { sleep, start, type Task } from '../../runtime/task.ts';
import { RETRY_BACKOFF_MS, type ControllerChannel } from '../broker/controller-channel.ts';
import { AlterPartition, type IsrProposal, type IsrVerdict } from '../controller/apis.ts';
import type { ReplicationHost } from './host.ts';

/** Carries a broker's ISR proposals to the controller, many to a request, until each has a verdict. */
export class IsrProposals {
  readonly #host: ReplicationHost;
  readonly #channel: ControllerChannel;
  readonly #waiting: { proposal: IsrProposal; done: (verdict: IsrVerdict) => void }[] = [];

  constructor(host: ReplicationHost) {
    this.#host = host;
    this.#channel = host.controllerChannel();
  }

  submit(proposal: IsrProposal, done: (verdict: IsrVerdict) => void): void {
    if (this.#waiting.push({ proposal, done }) === 1) this.#host.process.soon(() => start(this.#sendAll()));
  }

  *#sendAll(): Task {
    while (this.#waiting.length > 0) {
      const proposals = this.#waiting.map(({ proposal }) => proposal);
      const response = yield* this.#channel.call(AlterPartition, { ...this.#host.life, proposals });
      if (response?.errorCode === ErrorCode.NONE) {
        response.verdicts.forEach((verdict, index) => this.#waiting[index]?.done(verdict));
        this.#waiting.splice(0, proposals.length);
      } else {
        yield* sleep(this.#host.process, RETRY_BACKOFF_MS);
      }
    }
  }
}
