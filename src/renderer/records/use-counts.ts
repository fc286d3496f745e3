import { ref } from 'vue';
import type { Input } from '../../shared/api.ts';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import type { RecordCount } from '../../shared/records.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useAnswer, type Query } from '../workbench/use-query.ts';
import { useRevision } from './use-revision.ts';

type Counted = Input<'countRecords'>['of'][number];

/** Counts that follow the partitions given, under the keys that they were asked by. It asks until they are done. */
export function useCounts<Key>(
  wanted: () => ReadonlyMap<Key, Counted>,
  partitions: () => readonly PartitionStatus[],
): Readonly<Query<ReadonlyMap<Key, RecordCount>>> {
  const workbench = useWorkbench();
  const revision = useRevision(partitions);
  const round = ref(0);

  return useAnswer(
    () => [[...wanted()], revision.value, round.value],
    async () => {
      const asked = wanted();
      const outcome = await workbench.ask('countRecords', { of: [...asked.values()] });
      if (!outcome.ok) return outcome;
      if (outcome.value.some(({ state }) => state === 'counting')) round.value++;
      const keys = [...asked.keys()];
      return { ok: true, value: new Map(outcome.value.map((count, index) => [keys[index] as Key, count])) };
    },
  );
}
