import { refThrottled } from '@vueuse/core';
import { computed, type Ref } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';

/** Tables of records are too dense to read, and too costly to draw, at the pace of the state. */
const INTERVAL_MS = 250;

/** Changes when the logs of these partitions do. */
export function useRevision(partitions: () => readonly PartitionStatus[]): Readonly<Ref<string>> {
  const revision = computed(() => {
    const logs = partitions().flatMap((partition) => partition.logs);
    const fields = ['leaderEpoch', 'logStartOffset', 'highWatermark', 'logEndOffset', 'sizeBytes'] as const;
    const sums = fields.map((field) => logs.reduce((sum, log) => sum + log[field], 0));
    // A real cluster shows no logs, only their ends.
    const ends = partitions().reduce((sum, each) => sum + each.highWatermark + (each.logStartOffset ?? 0), 0);
    return [...sums, ends, logs.length, logs.filter(({ role }) => role === 'offline').length].join();
  });
  return refThrottled(revision, INTERVAL_MS);
}
