import type { GroupResults } from '../../../shared/api/groups.ts';
import type { Queries } from '../query.ts';
import type { ClientStage } from '../stage.ts';
import { planReset } from './reset.ts';

export const GROUP_QUERIES: Queries<keyof GroupResults, ClientStage> = {
  previewReset: planReset,

  *listRebalances({ groups }, { group }) {
    return groups.rebalancesOf(group);
  },
  *listLagHistory({ groups }, { group }) {
    return groups.lagHistoryOf(group);
  },
};
