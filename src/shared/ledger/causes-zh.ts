import type { CommitTrigger } from '../events/client.ts';
import type { CauseSentences, ConsumerExit, Damage, Expulsion, LeaderFate, Resumption } from './causes.ts';
import { LEDGER_WORDS } from './wording.ts';

const { offsets, elections } = LEDGER_WORDS.zh;

const FATES: Record<LeaderFate, string> = {
  killed: '被强制终止',
  'powered-off': '断电',
  frozen: '卡死',
  stopped: '被停止',
  'cut-off': '与控制器失联',
  replaced: '交出了领导权',
};

const DAMAGES: Record<Damage, string> = {
  'power-loss': '在这些消息刷盘之前断电',
  wipe: '的磁盘被清空，这些消息随之丢失',
  rebuild: '弃用了存有这些消息的损坏副本',
  'historic-high-watermark': '截断了这些消息，因为它们位于它自己的高水位之上',
};

const EXITS: Record<ConsumerExit, string> = {
  crashed: '崩溃了',
  'shut-down': '随 Brokerlab 一起退出了',
  stopped: '停止了',
  revoked: '在再平衡中交出了分区',
  evicted: '因处理太慢被移出了消费者组',
};

const MANUAL_COMMIT = '它在处理完成之前就提交了偏移量。';
const EARLY_COMMITS: Record<CommitTrigger, string> = {
  sync: MANUAL_COMMIT,
  async: MANUAL_COMMIT,
  transaction: MANUAL_COMMIT,
  poll: '这些消息还在等待处理，之后的一次 poll 就自动提交了它们的偏移量。',
  timer: '这些消息还在等待处理，自动提交的定时器就提交了它们的偏移量。',
  rebalance: '这些消息还在等待处理，再平衡就触发了自动提交。',
  assign: '这些消息还在等待处理，assign() 就触发了自动提交。',
  close: '处理尚未完成，关闭消费者时却自动提交了它们的偏移量。',
};

const RESUMPTIONS: Record<Resumption, (consumer: string, offset: number) => string> = {
  committed: (consumer, offset) => `消费者 ${consumer} 从已提交的偏移量 ${offset} 继续。`,
  seek: (consumer, offset) => `消费者 ${consumer} 用 seek() 移到了偏移量 ${offset}。`,
  'no-offset': (consumer, offset) =>
    `消费者组没有已提交的偏移量，auto.offset.reset 让消费者 ${consumer} 从偏移量 ${offset} 开始。`,
  'out-of-range': (consumer, offset) =>
    `消费者组的偏移量超出了日志范围，auto.offset.reset 把消费者 ${consumer} 移到了偏移量 ${offset}。`,
  truncation: (consumer, offset) => `新 Leader 的日志更短，消费者 ${consumer} 因此退回到偏移量 ${offset}。`,
};

const EXPULSIONS: Record<Expulsion, string> = {
  'session-timeout': '该成员还没提交就失去了响应，会话随后超时。',
  'rebalance-timeout': '该成员还没提交，就因错过再平衡而被移出。',
};

export const CAUSES_IN_CHINESE: CauseSentences = {
  acknowledged: ({ brokerId, acks, scattered, ...range }) => {
    const place = scattered ? `分布在${offsets(range)} 之间。` : `位于${offsets(range)}。`;
    if (acks === 0) return `消息在 acks=0 下被视为已发送，并由 Broker ${brokerId} 追加，${place}`;
    const setting = acks === null ? '' : `以 acks=${acks === -1 ? 'all' : acks} `;
    return `Broker ${brokerId} ${setting}确认了这些消息，${place}`;
  },
  'leader-was-deposed': ({ brokerId, fate }) =>
    `Broker ${brokerId} ${FATES[fate]}，还不知道自己已不再是 Leader。`,
  'not-fetched': ({ brokerId, fate, followerId }) =>
    `${followerId === null ? 'Follower' : `Broker ${followerId}`} 还没拉取到这些消息，Broker ${brokerId} 就${FATES[fate]}。`,
  'copy-destroyed': ({ brokerId, damage }) => `Broker ${brokerId} ${DAMAGES[damage]}。`,
  'led-without': ({ brokerId, leaderEpoch, election }) =>
    `Broker ${brokerId} 从纪元 ${leaderEpoch} 起${elections[election ?? 'none']}成为 Leader，而它没有这些消息。`,
  'cut-on-return': ({ brokerId }) => `Broker ${brokerId} 为了跟随新 Leader，从日志中截断了这些消息。`,
  'sent-unconfirmed': ({ brokerId }) =>
    `acks=0 不等待响应，消息一写入与 Broker ${brokerId} 的连接就被视为已发送。`,
  'taken-for-aborted': ({ brokerId }) =>
    `该批次的纪元和序列号与已中止事务中的一个批次相同，Broker ${brokerId} 把它当作重复批次予以确认，它所在的事务提交时并不包含它。`,
  'never-appended': () => '没有任何 Broker 追加过这些消息。',
  appended: ({ brokerId }) => `Broker ${brokerId} 追加了这些消息。`,
  'attempt-failed': ({ code }) => `生产者的这次发送以 ${code} 告终，于是重新发送。`,
  'reported-failed': ({ code }) => `生产者因 ${code} 放弃并报告失败，但错误不会撤销已完成的追加。`,
  'stored-again': () => '没有开启幂等，Leader 无法区分重试和新消息，于是又存了一份。',
  overtaken: () => '更晚发送的消息先写入了日志。',
  polled: ({ consumer }) => `消费者 ${consumer} 通过 poll 取得了这些消息。`,
  'committed-early': ({ trigger }) =>
    trigger ? EARLY_COMMITS[trigger] : '消费者组的偏移量被移到了它们之后。',
  'left-unprocessed': ({ consumer, exit }) =>
    `消费者 ${consumer} 还没处理它们就${EXITS[exit]}，消费者组从它们之后继续。`,
  'removed-unread': () => '消费者组还没读到这些消息，它们就从日志开头被删除了。',
  'log-replaced': ({ consumer, offset }) =>
    `日志不同的 Leader 接管了分区，但消费者 ${consumer} 保留了原来的位置，从偏移量 ${offset} 继续。`,
  resumed: ({ consumer, offset, resumption }) => RESUMPTIONS[resumption](consumer, offset),
  'left-uncommitted': ({ consumer, exit, commitFailure }) =>
    `消费者 ${consumer} 已取得这些消息，但还没提交偏移量就${EXITS[exit]}。${commitFailure ? `它的提交因 ${commitFailure} 失败。` : ''}`,
  'commit-moved-back': ({ offset }) => `消费者组已提交的偏移量被回退到 ${offset}。`,
  'processed-again': () => '因此消费者组又处理了一遍。',
  'error-swallowed': ({ consumer }) => `处理失败了，但消费者 ${consumer} 吞掉了异常，继续处理下一条消息。`,
  'turned-away': () => '下游存储记录的偏移量更大，于是把这些新消息当作重复消息拒绝了。',
  'stale-commit': ({ from, offset }) => `一次迟到的异步提交把消费者组的偏移量从 ${from} 改回了 ${offset}。`,
  'success-unheard': ({ code }) =>
    code ? `它返回了 ${code}，但错误不会撤销已完成的追加。` : '生产者没有收到响应。',
  'sent-again': ({ clientId }) => `随后客户端 ${clientId} 再次发送了相同的消息，这与重试的行为一致。`,
  delivered: ({ clientId }) =>
    `消费者组的成员（客户端 ${clientId}）拉取了这些消息。客户端会预取，应用程序可能只见过其中一部分。`,
  'member-expelled': ({ reason }) => EXPULSIONS[reason],
  'member-lapsed': ({ timeoutMs }) =>
    `该成员在 max.poll.interval.ms（${timeoutMs} 毫秒）内没有提交，离开消费者组后又重新加入；两次 poll 之间的处理耗时过长时，客户端就会这样。`,
  'delivered-again': ({ clientId }) => `随后客户端 ${clientId} 为消费者组接手该分区，再次拉取了这些消息。`,
  'commit-moved-forward': ({ from, offset }) =>
    `消费者组已提交的偏移量被从组外由 ${from} 改为 ${offset}，越过了它尚未提交的消息。`,
};
