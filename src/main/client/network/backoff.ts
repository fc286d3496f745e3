import type { Random } from '../../runtime/random.ts';

const JITTER = 0.2;

/** Doubles with each failure after the first, give or take a fifth (KIP-580). */
export function backoffMs(random: Random, firstMs: number, longestMs: number, failures: number): number {
  if (longestMs <= firstMs) return longestMs;
  const delayMs = Math.min(firstMs * 2 ** Math.min(failures - 1, 30), longestMs);
  return Math.min(Math.round(delayMs * (1 - JITTER + 2 * JITTER * random.fraction())), longestMs);
}
