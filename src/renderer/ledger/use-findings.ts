import type { Finding } from '../../shared/ledger/findings.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery, type Query } from '../workbench/use-query.ts';

/** Oldest first. A lab's guide outlasts a replay, which keeps the cluster's id, so it tells worlds apart by `epoch`. */
export function useFindings(epoch?: () => number): Readonly<Query<readonly Finding[]>> {
  const world = useWorld();
  return useQuery(
    'listFindings',
    () => ({}),
    () => `${epoch?.() ?? world.value.cluster.clusterId} ${world.value.ledger.revision}`,
  );
}
