import { UserError } from '../../../shared/user-error.ts';

const UNITS_OF_A_MOMENT = 10_000_000;
const UNITS_OF_A_MEASURE = 2_000_000;
const MAX_DEPTH = 50;

/** What measures may spend, in steps, items and characters, so that they cannot hold up or fill the app. */
export class Fuel {
  #momentMs = -1;
  #leftForMoment = 0;
  #leftForMeasure = 0;

  /** Call before each measure. All those that are taken at one moment share a second, larger limit. */
  refill(nowMs: number): this {
    if (nowMs !== this.#momentMs) [this.#momentMs, this.#leftForMoment] = [nowMs, UNITS_OF_A_MOMENT];
    this.#leftForMeasure = Math.min(UNITS_OF_A_MEASURE, this.#leftForMoment);
    return this;
  }

  spend(units: number): void {
    this.#leftForMoment -= units;
    this.#leftForMeasure -= units;
    if (this.#leftForMeasure < 0)
      throw new UserError('It works through too many values. Measure less, or remember a result.');
  }

  /** Pays for all of a value before something walks it: a list can hold the same large list many times. */
  weigh<T>(value: T, depth = 0): T {
    this.spend(typeof value === 'string' ? 1 + (value.length >> 2) : 1);
    if (depth > MAX_DEPTH) throw new UserError('Its value is nested too deeply.');
    if (typeof value === 'object' && value !== null)
      for (const part of Object.values(value)) this.weigh(part, depth + 1);
    return value;
  }
}
