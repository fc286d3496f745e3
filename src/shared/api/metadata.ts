import { z } from 'zod';
import type { ControllerView } from '../cluster/controller-view.ts';
import type { TerminalLine, ToolDescription } from '../terminal.ts';
import { nothing } from './parameters.ts';

export const METADATA_PARAMETERS = {
  /** What the controller knows beyond the cluster's status. */
  describeController: nothing,
  /** The lines that a tab still has after `afterId`, oldest first. */
  listTerminalLines: z.strictObject({ tab: z.string(), afterId: z.int().min(0).default(0) }),
  listTools: nothing,
};

export interface MetadataResults {
  describeController: ControllerView;
  /** The lines before `firstId` have been dropped or cleared. */
  listTerminalLines: { firstId: number; lastId: number; lines: TerminalLine[] };
  listTools: ToolDescription[];
}
