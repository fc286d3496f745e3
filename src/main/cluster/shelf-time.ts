import type { Shelving } from '../storage/metadata-store.ts';

/**
 * The timestamp of something that is `ageMs` old now. Time spent in a snapshot does not count, or one that
 * is opened after a week would lose its records to retention, and its groups their offsets.
 */
export function cutoffMs(wallMs: number, ageMs: number, oldestFirst: readonly Shelving[]): number {
  return oldestFirst.reduceRight(
    (cutoff, { fromMs, toMs }) => (cutoff < toMs ? cutoff - Math.max(0, toMs - fromMs) : cutoff),
    wallMs - ageMs,
  );
}
