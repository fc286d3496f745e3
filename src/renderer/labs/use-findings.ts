import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { useLab } from './use-lab.ts';

/** The guide outlasts a replay, so it asks again for each world. */
export function useLabFindings() {
  const [lab, world] = [useLab(), useWorld()];
  return useQuery(
    'listFindings',
    () => ({}),
    () => `${lab.value.epoch} ${world.value.ledger.revision}`,
  );
}
