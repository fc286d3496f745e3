/** Runs steps one after another, in the order in which they were asked for. */
export class Turns {
  #settled: Promise<unknown> = Promise.resolve();

  /** Resolves once every step asked for so far has ended, well or badly. */
  get settled(): Promise<unknown> {
    return this.#settled;
  }

  take<T>(step: () => T | Promise<T>): Promise<T> {
    const turn = this.#settled.then(step);
    this.#settled = turn.catch(() => {});
    return turn;
  }
}
