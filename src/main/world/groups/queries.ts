import type { GroupResults } from '../../../shared/api/groups.ts';
import type { Queries } from '../query.ts';
import type { ClientContext } from '../context.ts';
import { planReset } from './reset.ts';

export const GROUP_QUERIES: Queries<keyof GroupResults, ClientContext> = {
  previewReset: planReset,

  *listRebalances({ groups }, { group }) {
    return groups.rebalancesOf(group);
  },
  *listLagHistory({ groups }, { group }) {
    return groups.lagHistoryOf(group);
  },
};
