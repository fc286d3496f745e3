import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Task } from '../../runtime/task.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import type { Side } from './side.ts';

/** A record that has less than this left, or a tenth of a short retention, is as good as expired. */
const MARGIN_MS = 3_600_000;

const MIN_STEP_MS = 30_000;

const marginOf = (retentionMs: number): number => Math.min(MARGIN_MS, retentionMs / 10);

const has = (settings: Overrides, policy: string): boolean =>
  String(settings['cleanup.policy']).includes(policy);

function limitOf(settings: Overrides, name: string): number {
  const limit = Number(settings[name]);
  return has(settings, 'delete') && limit >= 0 ? limit : Infinity;
}

/** By partition, for those that have a record. Retention deletes from a log's start, so no other goes before it. */
export function* firstTimestampsMs(
  { admin }: Side,
  partitions: readonly TopicPartition[],
): Task<Map<number, number>> {
  const firsts = yield* admin.listOffsets(partitions, 0);
  return new Map(
    firsts.flatMap(({ partition, offset, timestampMs }) => (offset < 0 ? [] : [[partition, timestampMs]])),
  );
}

/** A record that is older is as good as expired. */
export function safeAgeMs(settings: Overrides): number {
  const retentionMs = limitOf(settings, 'retention.ms');
  return retentionMs - marginOf(retentionMs);
}

/** A retention that keeps a record of this age. It goes up in steps, so that it seldom changes. */
export function retentionFor(ageMs: number): number {
  const stepMs = Math.max(MIN_STEP_MS, marginOf(2 ** Math.ceil(Math.log2(ageMs))));
  return Math.ceil((Math.ceil(ageMs / stepMs) + 2) * stepMs);
}

/** The setting by which the target's topic could drop records that the source holds. */
export function threatIn(target: Overrides, source: Overrides, ageMs: number): string | undefined {
  if (ageMs > safeAgeMs(target)) return 'retention.ms';
  if (limitOf(target, 'retention.bytes') < limitOf(source, 'retention.bytes')) return 'retention.bytes';
  return has(target, 'compact') && !has(source, 'compact') ? 'cleanup.policy' : undefined;
}
