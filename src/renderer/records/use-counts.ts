import { onScopeDispose, shallowRef, watch, type ShallowRef } from 'vue';
import type { Input } from '../../shared/api.ts';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import type { RecordCount } from '../../shared/records.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useRevision } from './use-revision.ts';

type Counted = Input<'countRecords'>['of'][number];

/** Counts that follow the partitions given, under the keys that they were asked by. It asks until they are done. */
export function useCounts<Key>(
  wanted: () => ReadonlyMap<Key, Counted>,
  partitions: () => readonly PartitionStatus[],
): Readonly<ShallowRef<ReadonlyMap<Key, RecordCount>>> {
  const workbench = useWorkbench();
  const revision = useRevision(partitions);
  const counts = shallowRef(new Map<Key, RecordCount>());
  let [isStale, isAsking, isDisposed] = [false, false, false];

  async function refresh(): Promise<void> {
    isStale = true;
    while (isStale && !isAsking && !isDisposed) {
      [isStale, isAsking] = [false, true];
      const asked = wanted();
      const keys = [...asked.keys()];
      const outcome = await workbench.ask('countRecords', { of: [...asked.values()] });
      const answers = outcome.ok ? outcome.value : [];
      counts.value = new Map(answers.map((count, index) => [keys[index] as Key, count]));
      isStale ||= answers.some(({ state }) => state === 'counting');
      isAsking = false;
    }
  }

  watch(() => JSON.stringify([[...wanted()], revision.value]), refresh, { immediate: true });
  onScopeDispose(() => (isDisposed = true));
  return counts;
}
