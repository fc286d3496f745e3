import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      events: 'Events',
      empty: 'Elections, faults and rebalances are told here as they happen.',
      older: 'Show older events',
    },
    { events: '事件', empty: '选举、故障和再平衡发生时，会在这里逐条说明。', older: '显示更早的事件' },
  ),
);
