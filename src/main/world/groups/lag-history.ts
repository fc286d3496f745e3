import type { LagSample } from '../../../shared/groups/status.ts';

const MAX_SAMPLES = 600;

/** A group's lag, noted only when it changes. Once it is full the older half is thinned, and keeps its peaks. */
export class LagHistory {
  samples: LagSample[] = [];
  peak = 0;

  add(atMs: number, lag: number): void {
    if (this.samples.at(-1)?.lag === lag) return;
    this.peak = Math.max(this.peak, lag);
    if (this.samples.push({ atMs, lag }) < MAX_SAMPLES) return;
    const recent = this.samples.splice(MAX_SAMPLES / 2);
    const runs = Map.groupBy(this.samples, (_, index) => index >> 2).values();
    this.samples = [...runs.flatMap(extremesOf), ...recent];
  }
}

/** The lowest too, or a lag that had gone would seem to have lasted. */
function extremesOf(run: LagSample[]): LagSample[] {
  const sorted = run.toSorted((a, b) => a.lag - b.lag);
  return run.filter((sample) => sample === sorted[0] || sample === sorted.at(-1));
}
