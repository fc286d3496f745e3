/** Records whose offsets follow each other on both clusters. */
export interface Run {
  readonly upstream: number;
  readonly downstream: number;
  readonly count: number;
}

const MAX_RUNS = 64;

/**
 * MirrorMaker 2's pairs of upstream and downstream offsets. It writes one after every gap, and another whenever
 * offset.lag.max records have passed, so all of them follow from the runs, which are far fewer.
 */
export class OffsetSyncs {
  #runs: Run[];

  constructor(runs: readonly Run[] = []) {
    this.#runs = [...runs];
  }

  get runs(): readonly Run[] {
    return this.#runs;
  }

  get upstreamEnd(): number | undefined {
    const last = this.#runs.at(-1);
    return last && last.upstream + last.count;
  }

  get downstreamEnd(): number | undefined {
    const last = this.#runs.at(-1);
    return last && last.downstream + last.count;
  }

  add(run: Run): void {
    const last = this.#runs.at(-1);
    if (last && this.upstreamEnd === run.upstream && this.downstreamEnd === run.downstream)
      this.#runs[this.#runs.length - 1] = { ...last, count: last.count + run.count };
    else if (this.#runs.push(run) > MAX_RUNS) this.#thin();
  }

  /** Every record from `offset` on lies at the result or after it. Undefined until one has been written. */
  translate(offset: number, lagMax: number): number | undefined {
    const run = this.#runs.findLast(({ upstream }) => upstream <= offset);
    if (!run) return this.#runs[0]?.downstream;
    const reach = Math.min(offset - run.upstream, run.count - 1);
    const pair = reach - (reach % (lagMax + 1));
    return run.downstream + pair + (run.upstream + pair === offset ? 0 : 1);
  }

  /** One cluster has lost what it had from this offset on. */
  truncate(side: 'upstream' | 'downstream', offset: number): void {
    this.#runs = this.#runs
      .map((run) => ({ ...run, count: Math.min(run.count, offset - run[side]) }))
      .filter(({ count }) => count > 0);
  }

  /** Drops the run whose absence adds the least replay for its age, so old offsets translate more coarsely. */
  #thin(): void {
    const runs = this.#runs;
    const end = this.downstreamEnd ?? 0;
    const costs = runs.slice(1, -1).map((run, before) => {
      const span = (runs[before + 2]?.downstream ?? 0) - (runs[before]?.downstream ?? 0);
      return span / (end - run.downstream);
    });
    runs.splice(1 + costs.indexOf(Math.min(...costs)), 1);
  }
}
