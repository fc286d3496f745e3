import type { NodeAction } from '../../../shared/cluster/commands.ts';

const MEANINGS: Record<NodeAction, string> = {
  stop: 'shut down cleanly, handing leaderships over first',
  kill: 'end the process at once, as kill -9 does',
  'power-off': 'cut the power, which loses what was not flushed',
  freeze: 'suspend the process, with its connections left open',
  start: 'start again, or thaw',
  wipe: 'kill, and empty the disk',
};

/** What `broker` does to one node and `rack` to several. */
export const NODE_ACTIONS = Object.entries(MEANINGS) as [NodeAction, string][];
