import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Task } from '../../runtime/task.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import type { Side } from './side.ts';

/** A record that has less than this left, or a tenth of a short retention, is as good as expired. */
const MARGIN_MS = 3_600_000;

const has = (settings: Overrides, policy: string): boolean =>
  String(settings['cleanup.policy']).includes(policy);

function limitOf(settings: Overrides, name: string): number {
  const limit = Number(settings[name]);
  return has(settings, 'delete') && limit >= 0 ? limit : Infinity;
}

/** Of the oldest first record. Retention deletes from a log's start, so no other can go before it. */
export function* firstTimestampMs({ admin }: Side, partitions: readonly TopicPartition[]): Task<number> {
  const firsts = yield* admin.listOffsets(partitions, 0);
  return firsts.reduce(
    (oldest, { offset, timestampMs }) => (offset < 0 ? oldest : Math.min(oldest, timestampMs)),
    Infinity,
  );
}

export function expires(settings: Overrides, ageMs: number): boolean {
  const retentionMs = limitOf(settings, 'retention.ms');
  return ageMs > retentionMs - Math.min(MARGIN_MS, retentionMs / 10);
}

/** The setting by which the target's topic could drop records that the source holds. */
export function threatIn(target: Overrides, source: Overrides, ageMs: number): string | undefined {
  if (expires(target, ageMs)) return 'retention.ms';
  if (limitOf(target, 'retention.bytes') < limitOf(source, 'retention.bytes')) return 'retention.bytes';
  return has(target, 'compact') && !has(source, 'compact') ? 'cleanup.policy' : undefined;
}
