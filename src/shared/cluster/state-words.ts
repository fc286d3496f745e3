import { defineWords } from '../words.ts';
import type { NodeState } from './status.ts';

export const NODE_STATE_WORDS = defineWords<Record<NodeState, string>>(
  {
    starting: 'Starting',
    running: 'Running',
    frozen: 'Frozen',
    stopping: 'Stopping',
    stopped: 'Stopped',
    killed: 'Killed',
    'powered-off': 'No power',
  },
  {
    starting: '启动中',
    running: '运行中',
    frozen: '已冻结',
    stopping: '停止中',
    stopped: '已停止',
    killed: '已终止',
    'powered-off': '已断电',
  },
);
