import { int } from './setting.ts';

/** The broker settings of groups, offsets and transactions. */
export const COORDINATOR_SETTINGS = {
  'group.initial.rebalance.delay.ms': int(3000, 'How long a new group waits for more members.'),
  'offsets.topic.num.partitions': int(50, 'The partitions of __consumer_offsets.', { min: 1 }),
  'offsets.topic.segment.bytes': int(104_857_600, 'segment.bytes for __consumer_offsets.', { min: 64 }),
  'transaction.state.log.num.partitions': int(50, 'The partitions of __transaction_state.', { min: 1 }),
  'transaction.state.log.segment.bytes': int(104_857_600, 'segment.bytes for __transaction_state.', {
    min: 64,
  }),
};
