import type { TransactionStatus } from '../../shared/actors/producer.ts';
import { formatCount } from '../../shared/format.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      producers: 'Producers',
      newProducer: 'New producer',
      none: 'No producers yet',
      about:
        "A producer sends single records or a stream, through Kafka's partitioner or one that you write.",
      needsTopic: 'It needs a topic first.',
      states: { streaming: 'streaming', crashed: 'crashed' },

      settingsOf: (name: string) => `Settings of ${name}`,
      name: 'Name',
      nameHint: 'It is also the client id.',
      save: 'Save',
      create: 'Create producer',

      producer: (name: string) => `Producer ${name}`,
      acks: {
        '0': 'Waits for nobody.',
        '1': 'Waits for the leader alone.',
        all: 'Waits for every in-sync replica.',
      },
      attempted: 'Attempted',
      unconfirmed: 'Sent unconfirmed',
      acknowledged: 'Acknowledged',
      waiting: 'Waiting',
      failed: 'Failed',
      settings: 'Settings',
      actionsFor: (name: string) => `Actions for ${name}`,

      settingsItem: 'Settings…',
      sendOne: 'Send one record',
      startStream: 'Start stream',
      stopStream: 'Stop stream',
      crash: 'Crash',
      crashHint: 'What it has buffered is never sent',
      deleteItem: 'Delete…',
      deleteTitle: (name: string) => `Delete ${name}?`,
      deleteHint: 'Its settings and its code are deleted. The records that it sent stay.',
      delete: 'Delete',

      transaction: 'Transaction',
      steps: { begin: 'Begin transaction', commit: 'Commit', abort: 'Abort' },
      transactionStates: {
        uninitialized: 'Not begun',
        ready: 'None open',
        open: 'Open',
        abortable: 'Must be aborted',
        committing: 'Committing',
        aborting: 'Aborting',
        fenced: 'Fenced',
      } satisfies Record<TransactionStatus['state'], string>,
      identity: (producerId: number, epoch: number) => `Producer id ${producerId}, epoch ${epoch}`,
      inTransaction: (records: number) => `${formatCount(records)} sent in it`,
      ended: (committed: number, aborted: number) =>
        `${formatCount(committed)} committed, ${formatCount(aborted)} aborted`,
      fencedBy: (name: string, epoch: number) =>
        `${name} has taken this transactional id, at epoch ${epoch}. Brokers refuse this producer from now on.`,
      fenced: 'A newer producer has this transactional id, or the transaction timed out.',
      restart: 'Restart and begin',

      skew: (partition: number, percent: number, times: string) =>
        `Partition ${partition} gets the most: ${percent}%, or ${times} times an even share.`,
      busiestOnly: (count: number) => `Only the ${count} busiest partitions are drawn.`,
    },
    {
      producers: '生产者',
      newProducer: '新建生产者',
      none: '还没有生产者',
      about: '生产者可以发送单条消息或持续的数据流，分区由 Kafka 默认的或你编写的分区器决定。',
      needsTopic: '请先创建一个主题。',
      states: { streaming: '发送中', crashed: '已崩溃' },

      settingsOf: (name) => `${name} 的配置`,
      name: '名称',
      nameHint: '同时用作客户端 ID。',
      save: '保存',
      create: '创建生产者',

      producer: (name) => `生产者 ${name}`,
      acks: { '0': '不等待任何确认。', '1': '只等待 Leader 确认。', all: '等待 ISR 中所有副本确认。' },
      attempted: '尝试发送',
      unconfirmed: '已发出，未确认',
      acknowledged: '已确认',
      waiting: '等待中',
      failed: '失败',
      settings: '配置',
      actionsFor: (name) => `${name} 的操作`,

      settingsItem: '配置…',
      sendOne: '发送一条消息',
      startStream: '启动数据流',
      stopStream: '停止数据流',
      crash: '崩溃',
      crashHint: '缓冲区中的消息将永远不会发出',
      deleteItem: '删除…',
      deleteTitle: (name) => `删除 ${name}？`,
      deleteHint: '它的配置和代码将被删除，已发送的消息会保留。',
      delete: '删除',

      transaction: '事务',
      steps: { begin: '开启事务', commit: '提交', abort: '中止' },
      transactionStates: {
        uninitialized: '尚未初始化',
        ready: '空闲',
        open: '进行中',
        abortable: '必须中止',
        committing: '提交中',
        aborting: '中止中',
        fenced: '已被隔离',
      },
      identity: (producerId, epoch) => `生产者 ID ${producerId}，纪元 ${epoch}`,
      inTransaction: (records) => `本事务已发送 ${formatCount(records)} 条`,
      ended: (committed, aborted) => `已提交 ${formatCount(committed)} 个，已中止 ${formatCount(aborted)} 个`,
      fencedBy: (name, epoch) => `${name} 已以纪元 ${epoch} 接管这个事务 ID，Broker 从此拒绝此生产者。`,
      fenced: '有更新的生产者使用了这个事务 ID，或者事务已超时。',
      restart: '重启并开启事务',

      skew: (partition, percent, times) =>
        `分区 ${partition} 最多，占 ${percent}%，是平均份额的 ${times} 倍。`,
      busiestOnly: (count) => `只画出最繁忙的 ${count} 个分区。`,
    },
  ),
);
