import { UserError } from '../../../shared/user-error.ts';

const UNITS = 2_000_000;
const MAX_DEPTH = 50;

/** What one measure may spend, in steps, items and characters, so that none can hold up or fill the app. */
export class Fuel {
  #left = UNITS;

  spend(units: number): void {
    this.#left -= units;
    if (this.#left < 0) throw new UserError('It works through too many values.');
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
