import { wait, type Task } from '../../../runtime/task.ts';

/** Requests that wait for the rest of their group, one for each member. */
export class WaitingRoom<Response> {
  readonly #waiting = new Map<string, (response: Response) => void>();
  readonly #superseded: () => Response;

  /** A client that gave up on a request asks again on a new connection; the old one gets `superseded`. */
  constructor(superseded: () => Response) {
    this.#superseded = superseded;
  }

  get size(): number {
    return this.#waiting.size;
  }

  has(memberId: string): boolean {
    return this.#waiting.has(memberId);
  }

  /** Lets the member in, then takes a step that may already answer it. */
  wait(memberId: string, step: () => void): Task<Response> {
    return wait((resume) => {
      this.answer(memberId, this.#superseded());
      this.#waiting.set(memberId, resume);
      step();
    });
  }

  answer(memberId: string, response: Response): void {
    const resume = this.#waiting.get(memberId);
    this.#waiting.delete(memberId);
    resume?.(response);
  }

  answerAll(responseFor: (memberId: string) => Response): void {
    for (const memberId of [...this.#waiting.keys()]) this.answer(memberId, responseFor(memberId));
  }
}
