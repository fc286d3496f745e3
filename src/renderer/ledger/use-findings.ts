import type { Finding } from '../../shared/ledger/findings.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery, type Query } from '../workbench/use-query.ts';

/** Oldest first. */
export function useFindings(): Readonly<Query<readonly Finding[]>> {
  const world = useWorld();
  return useQuery(
    'listFindings',
    () => ({}),
    () => `${world.value.cluster.clusterId} ${world.value.ledger.revision}`,
  );
}
