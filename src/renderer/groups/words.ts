import type { GroupState } from '../../shared/cluster/groups.ts';
import type { RebalanceProtocol } from '../../shared/events/coordinator.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';

const en = {
  members: 'Members',
  generation: (generation: number) => `Generation ${generation}`,
  groupEpoch: (epoch: number) => `Group epoch ${epoch}`,
  coordinator: (id: number) => `coordinator on broker ${id}`,
  states: {
    Empty: 'It has no members, and keeps its offsets.',
    PreparingRebalance: 'Waiting for every member to join again, or to time out.',
    CompletingRebalance: 'Waiting for its leader to deal out the partitions.',
    Assigning: 'The coordinator is dealing out the partitions.',
    Reconciling: 'Waiting for members to give up partitions that have moved.',
    Stable: 'Every member has its partitions.',
    Dead: 'It has been deleted.',
  } satisfies Record<GroupState, string>,
  ghost: 'Dead, still a member',
  static: 'Static',
  idle: 'Idle',
  idleMembers: (count: number) =>
    `${plural(count, 'member')} ${count === 1 ? 'is' : 'are'} idle: a partition has only one reader in a group.`,
  noPartitions: 'No partitions',
  partitionsOf: (topic: string, numbers: number[]) =>
    `${numbers.length === 1 ? 'Partition' : 'Partitions'} ${numbers.join(', ')} of ${topic}`,

  offsets: 'Offsets',
  offsetsByPartition: 'Offsets by partition',
  readsNothing: 'It reads no topic that exists.',
  partition: 'Partition',
  columns: { committed: 'Committed', processed: 'Processed', fetched: 'Fetched', highWatermark: 'End' },

  lag: 'Lag',
  lagOf: (lag: string) => `Lag ${lag}`,
  waiting: (count: number) => `${plural(count, 'record')} after the commit`,
  peak: (count: number) => `Peak ${formatCount(count)}`,
  lagChart: (from: string, peak: number, now: number) =>
    `Lag since ${from}: at most ${formatCount(peak)}, and now ${formatCount(now)}`,
  now: 'now',
  stillCounting: 'Some logs have not been counted to their end, so the lag may be lower.',
  offsetsDiffer: (offsets: number) =>
    `Kafka's tool subtracts offsets, and gets ${formatCount(offsets)}. Markers and records that were aborted, compacted or deleted are not counted here.`,
  unstable: (count: number) => `Behind an open transaction, and not counted yet: ${plural(count, 'offset')}.`,

  rebalances: 'Rebalances',
  noRebalances: 'None since the cluster was opened. Start, stop or crash a member to see one.',
  totals: (count: number, paused: string) => `${formatCount(count)} in all · members paused for ${paused}`,
  protocols: { eager: 'Eager', cooperative: 'Cooperative', consumer: 'KIP-848' } satisfies Record<
    RebalanceProtocol,
    string
  >,
  running: 'Running',
  andMore: (count: number) => `and ${count} more`,
  pauses: 'Pause of each member',
  clientSaid: (reason: string) => `The client's reason: ${reason}`,
  outcome: (rounds: number, stopped: number, moved: number) =>
    `${plural(rounds, 'round')} · ${plural(stopped, 'partition')} stopped · ${formatCount(moved)} moved`,
  activities: { reading: 'Reading', fewer: 'Reading fewer', stopped: 'Reading nothing' },
  paused: (duration: string) => `Paused ${duration}`,
  fates: { kept: 'No pause', waiting: 'Waiting', joined: 'Joined', left: 'Gone', idle: 'Idle' },
  seenBy: 'As the coordinator saw it.',

  reset: 'Reset offsets',
  resetTitle: (group: string) => `Reset the offsets of ${group}`,
  active: (count: number) =>
    `The group has ${plural(count, 'member')}. Its offsets can be reset only once it has none.`,
  topic: 'Topic',
  allTopics: 'Every topic that it has offsets for',
  resetTo: 'Reset to',
  goals: { earliest: 'Earliest', latest: 'Latest', offset: 'Offset', time: 'Time', shift: 'Shift' },
  offset: 'New offset',
  time: 'Local time',
  timeHint: 'The first record at or after it.',
  shift: 'Shift by',
  shiftHint: 'Negative goes back.',
  preview: 'Preview',
  newOffset: 'New',
  effect: 'Effect',
  again: (count: number) => `Goes back ${plural(count, 'offset')}`,
  skips: (count: number) => `Skips ${plural(count, 'offset')}`,
  unchanged: 'No change',
  firstCommit: 'Starts here',
  clamped: (wanted: number) => `${formatCount(wanted)} is outside the log`,

  delete: 'Delete group',
  deleteTitle: (group: string) => `Delete the group ${group}?`,
  deleteWarning:
    'Its committed offsets will be gone. A consumer that joins it later starts by auto.offset.reset.',
};

const zh: typeof en = {
  members: '成员',
  generation: (generation) => `第 ${generation} 代`,
  groupEpoch: (epoch) => `组纪元 ${epoch}`,
  coordinator: (id) => `协调器在 Broker ${id}`,
  states: {
    Empty: '没有成员，偏移量仍然保留。',
    PreparingRebalance: '正在等待所有成员重新加入或超时。',
    CompletingRebalance: '正在等待组 Leader 分配分区。',
    Assigning: '协调器正在分配分区。',
    Reconciling: '正在等待成员交出已改派的分区。',
    Stable: '每个成员都已拿到自己的分区。',
    Dead: '已被删除。',
  },
  ghost: '已崩溃，仍是成员',
  static: '静态',
  idle: '空闲',
  idleMembers: (count) => `${formatCount(count)} 个成员空闲：在一个组内，每个分区只有一个读取者。`,
  noPartitions: '没有分区',
  partitionsOf: (topic, numbers) => `${topic} 的分区 ${numbers.join('、')}`,

  offsets: '偏移量',
  offsetsByPartition: '各分区的偏移量',
  readsNothing: '它读取的主题都不存在。',
  partition: '分区',
  columns: { committed: '已提交', processed: '已处理', fetched: '已拉取', highWatermark: '末端' },

  lag: '积压',
  lagOf: (lag) => `积压 ${lag}`,
  waiting: (count) => `提交位置之后有 ${formatCount(count)} 条消息`,
  peak: (count) => `峰值 ${formatCount(count)}`,
  lagChart: (from, peak, now) => `自 ${from} 以来的积压：最高 ${formatCount(peak)}，当前 ${formatCount(now)}`,
  now: '现在',
  stillCounting: '部分日志尚未统计完，实际积压可能更少。',
  offsetsDiffer: (offsets) =>
    `Kafka 的工具用偏移量相减，得到 ${formatCount(offsets)}。这里不计事务标记，也不计已中止、已压实或已删除的消息。`,
  unstable: (count) => `另有 ${formatCount(count)} 个偏移量位于未结束的事务之后，尚未计入。`,

  rebalances: '再平衡',
  noRebalances: '集群打开以来还没有发生过。启动、停止某个成员或让它崩溃即可看到。',
  totals: (count, paused) => `共 ${formatCount(count)} 次 · 成员累计停顿 ${paused}`,
  protocols: { eager: 'Eager', cooperative: '协作式', consumer: 'KIP-848' },
  running: '进行中',
  andMore: (count) => `另有 ${count} 个原因`,
  pauses: '各成员的停顿',
  clientSaid: (reason) => `客户端给出的原因：${reason}`,
  outcome: (rounds, stopped, moved) =>
    `${rounds} 轮 · ${formatCount(stopped)} 个分区中断 · ${formatCount(moved)} 个易主`,
  activities: { reading: '正在读取', fewer: '读取的分区减少', stopped: '未读取' },
  paused: (duration) => `停顿 ${duration}`,
  fates: { kept: '没有停顿', waiting: '等待中', joined: '已加入', left: '已离开', idle: '空闲' },
  seenBy: '以协调器所见为准。',

  reset: '重置偏移量',
  resetTitle: (group) => `重置 ${group} 的偏移量`,
  active: (count) => `该组还有 ${formatCount(count)} 个成员。没有成员时才能重置偏移量。`,
  topic: '主题',
  allTopics: '所有已有偏移量的主题',
  resetTo: '重置到',
  goals: { earliest: '最早', latest: '最新', offset: '偏移量', time: '时间', shift: '平移' },
  offset: '新偏移量',
  time: '本地时间',
  timeHint: '定位到该时间或之后的第一条消息。',
  shift: '平移量',
  shiftHint: '负数表示回退。',
  preview: '预览',
  newOffset: '新值',
  effect: '效果',
  again: (count) => `回退 ${formatCount(count)} 个偏移量`,
  skips: (count) => `跳过 ${formatCount(count)} 个偏移量`,
  unchanged: '不变',
  firstCommit: '从这里开始',
  clamped: (wanted) => `${formatCount(wanted)} 超出日志范围`,

  delete: '删除消费者组',
  deleteTitle: (group) => `删除消费者组 ${group}？`,
  deleteWarning: '已提交的偏移量将被删除。之后加入的消费者按 auto.offset.reset 决定起点。',
};

export const t = translated(defineWords(en, zh));
