/** Hears each step of a search: the items still in question, `low` up to `high`, and the one that was tried. */
export type OnProbe = (probe: { low: number; high: number; index: number; passed: boolean }) => void;

/** Binary search: how many items pass a test which holds up to some point, and never after it. */
export function countWhile(length: number, passes: (index: number) => boolean, onProbe?: OnProbe): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    const passed = passes(middle);
    onProbe?.({ low, high, index: middle, passed });
    if (passed) low = middle + 1;
    else high = middle;
  }
  return low;
}
