import type { OffsetRange } from '../../shared/events/cluster.ts';
import type { Stake } from '../../shared/ledger/findings.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';
import { formatRange } from './names.ts';

const lengthOf = ({ startOffset, endOffset }: OffsetRange): number => endOffset - startOffset;
const offsets = (range: OffsetRange): string =>
  `${lengthOf(range) === 1 ? 'offset' : 'offsets'} ${formatRange(range)}`;
const atStake = (stake: Stake): string =>
  stake.count === lengthOf(stake)
    ? offsets(stake)
    : `${plural(stake.count, 'record')} among ${offsets(stake)}`;
const atStakeZh = (stake: Stake): string =>
  `偏移量 ${formatRange(stake)} 中的 ${formatCount(stake.count)} 条消息`;

export const t = translated(
  defineWords(
    {
      partition: 'Partition',
      allPartitions: 'All',
      replica: 'Replica',
      broker: (id: number) => `Broker ${id}`,
      leaderLog: 'The leader’s log',
      replicasOf: (name: string) => `Replicas of ${name}`,
      group: 'Group',
      noGroup: 'None',
      offsetsOn: (id: number) => `Offsets on broker ${id}`,
      standings: {
        leader: 'Leader',
        follower: 'In sync',
        outOfIsr: 'Out of ISR',
        eligible: 'Eligible leader',
        arriving: 'Arriving',
        leaving: 'Leaving',
      },
      staleLeader: 'Still believes it leads',
      damaged: 'Damaged',
      lastHeld: 'as it last was',
      holdsNothing: 'Nothing is known of its log.',
      empty: 'Empty',
      logStart: 'Log start',
      lastStable: 'Last stable',
      highWatermark: 'High watermark',
      logEnd: 'Log end',
      epoch: (epoch: number) => `epoch ${epoch}`,
      epochs: (first: number, last: number) => `epochs ${first}–${last}`,
      cell: (offset: number) => `Offset ${formatCount(offset)}`,
      more: (count: number) => `${formatCount(count)} more`,
      fold: (range: OffsetRange) => `Unfold ${offsets(range)}`,
      kinds: {
        record: 'On every in-sync replica',
        above: 'Above the high watermark',
        diverged: 'Not in the leader’s history',
        unflushed: 'Unflushed at the power cut',
        marker: 'Transaction marker',
        aborted: 'Aborted',
        gap: 'Compacted away',
      },
      legend: 'Legend',
      diverged: (range: OffsetRange) =>
        `The leader’s history lacks its ${offsets(range)}, which a follower cuts once it compares leader epochs.`,
      lanes: { fetched: 'Fetched', processed: 'Processed', committed: 'Committed' },
      gap: {
        skipped: 'A crash now skips these',
        duplicated: 'A crash now repeats these',
        restart: 'A restart repeats these',
      },
      skips: (stake: Stake) => `The commit is ahead of the work, so a crash skips ${atStake(stake)}.`,
      repeats: (stake: Stake, isBeingRead: boolean) =>
        `The work is ahead of the commit, so a ${isBeingRead ? 'crash' : 'restart'} repeats ${atStake(stake)}.`,
      uncommitted: 'Nothing is committed, so auto.offset.reset says where a restart begins.',
      marksHint: 'Each mark is the offset of the next record. A restart resumes from the committed one.',
      outsideHint: 'Of an outside consumer, only the commits can be seen.',
    },
    {
      partition: '分区',
      allPartitions: '全部',
      replica: '副本',
      broker: (id) => `Broker ${id}`,
      leaderLog: 'Leader 的日志',
      replicasOf: (name) => `${name} 的副本`,
      group: '消费者组',
      noGroup: '不显示',
      offsetsOn: (id) => `Broker ${id} 上的偏移量`,
      standings: {
        leader: 'Leader',
        follower: '已同步',
        outOfIsr: '不在 ISR 中',
        eligible: '可当选 Leader',
        arriving: '迁入中',
        leaving: '迁出中',
      },
      staleLeader: '仍自认为是 Leader',
      damaged: '已损坏',
      lastHeld: '最后一刻的状态',
      holdsNothing: '其日志的状态未知。',
      empty: '空',
      logStart: '日志起点',
      lastStable: '最后稳定偏移量',
      highWatermark: '高水位',
      logEnd: '日志末端',
      epoch: (epoch) => `纪元 ${epoch}`,
      epochs: (first, last) => `纪元 ${first}–${last}`,
      cell: (offset) => `偏移量 ${formatCount(offset)}`,
      more: (count) => `另 ${formatCount(count)} 个`,
      fold: (range) => `展开偏移量 ${formatRange(range)}`,
      kinds: {
        record: '已在所有同步副本上',
        above: '高于高水位',
        diverged: '不在 Leader 的历史中',
        unflushed: '断电时尚未刷盘',
        marker: '事务标记',
        aborted: '已中止',
        gap: '已被压实',
      },
      legend: '图例',
      diverged: (range) =>
        `它在偏移量 ${formatRange(range)} 的消息不在 Leader 的历史中，Follower 比对 Leader 纪元时会把它们截断。`,
      lanes: { fetched: '已拉取', processed: '已处理', committed: '已提交' },
      gap: { skipped: '此刻崩溃会跳过这些', duplicated: '此刻崩溃会重复这些', restart: '重启后会重复这些' },
      skips: (stake) => `提交领先于处理，因此崩溃会跳过${atStakeZh(stake)}。`,
      repeats: (stake, isBeingRead) =>
        `处理领先于提交，因此${isBeingRead ? '崩溃' : '重启'}会重复${atStakeZh(stake)}。`,
      uncommitted: '尚无提交，重启后从何处开始由 auto.offset.reset 决定。',
      marksHint: '每个标记都是下一条消息的偏移量。重启后从已提交的位置继续。',
      outsideHint: '对于外部消费者，只能看到它的提交。',
    },
  ),
);
