import type { GroupResults } from '../../../shared/api/groups.ts';
import type { Queries } from '../query.ts';
import { planReset } from './reset.ts';

export const GROUP_QUERIES: Queries<keyof GroupResults> = {
  previewReset: planReset,

  *listRebalances({ groups, clock }, { group }) {
    return { nowMs: clock.wallMs(), rebalances: groups.rebalancesOf(group) };
  },
  *listLagHistory({ groups, clock }, { group }) {
    return { nowMs: clock.wallMs(), samples: groups.lagHistoryOf(group) };
  },
};
