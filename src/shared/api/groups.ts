import { z } from 'zod';
import { resetSchema, type ResetRow } from '../groups/commands.ts';
import type { LagSample } from '../groups/status.ts';
import type { Rebalance } from '../groups/rebalances.ts';

const ofGroup = z.strictObject({ group: z.string() });

export const GROUP_PARAMETERS = {
  /** The latest ones, oldest first. */
  listRebalances: ofGroup,
  /** Oldest first. Each sample holds until the next. */
  listLagHistory: ofGroup,
  /** What `group.reset` would do, whether or not the group has members just now. */
  previewReset: resetSchema,
};

export interface GroupResults {
  listRebalances: Rebalance[];
  listLagHistory: LagSample[];
  previewReset: ResetRow[];
}
