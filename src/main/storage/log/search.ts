/** Binary search: how many items pass a test which holds up to some point, and never after it. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
