import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

type Described<Value extends string> = Record<Value, readonly [label: string, hint: string]>;

const described = <Value extends string>(table: Described<Value>): Described<Value> => table;

export const t = translated(
  defineWords(
    {
      newConsumer: 'New consumer',
      programTitle: 'What the application does',
      readingTitle: 'How the client reads',
      settingsOf: (name: string) => `Settings of ${name}`,
      create: 'Create consumer',
      save: 'Save',
      name: 'Name',
      group: 'Group',
      topics: 'Topics',
      topic: 'Topic',
      partition: 'Partition',
      work: 'Work on a record (ms)',

      shape: 'Shape',
      shapes: described({
        'plain-loop': ['Plain loop', 'Finishes a batch before it polls again.'],
        'worker-queue': ['Worker queue', 'Hands a batch to a worker, and polls on.'],
        'swallowed-error': ['Swallowed error', 'Catches a failed write to the sink, and goes on.'],
        'consume-transform-produce': ['Consume, transform, produce', 'Writes its results to another topic.'],
        'low-level': ['Low level', 'No group: you send each request, step by step.'],
      }),
      commit: 'Commit',
      commits: described({
        auto: ['Auto, in poll', "Java's way: the next poll commits what the last handed over."],
        timer: ['Auto, on a timer', "librdkafka's way: it commits even in the middle of the work."],
        'before-work': ['Before work', 'At most once: a crash skips what is committed and not done.'],
        'after-work': ['After work', 'At least once: a crash repeats what is done and not committed.'],
        transaction: ['In a transaction', 'Exactly once: output and offsets stand or fall together.'],
      }),
      commitCall: 'Commit call',
      commitCalls: described({
        sync: ['commitSync', 'Waits for the answer, and retries.'],
        async: ['commitAsync', 'Does not wait, and does not retry.'],
        'async-retry': ['commitAsync, retried', 'A late retry can overwrite a later commit.'],
      }),
      sink: 'Sink write',
      sinks: described({
        append: ['Append', 'A repeat adds a second row.'],
        upsert: ['Upsert by key', 'A repeat replaces the row of its key.'],
        'store-offset': ['Store the offset', 'Saves it with the row, and resumes from there.'],
      }),
      onSinkError: 'If the sink is down',
      sinkErrors: described({
        retry: ['Retry', 'Tries the same record until the sink is back.'],
        crash: ['Crash', 'The process dies, with no commit.'],
        close: ['Throw, then close', 'close() auto-commits the whole batch.'],
      }),

      outputTopic: 'Output topic',
      transforms: 'Transform each record with code',
      transform: 'Transform',
      transformComment: 'Return { key, value }, or null to leave the record out.',

      assignment: 'Assignment',
      assignments: described({
        default: ['Range (default)', 'Everyone stops, and each topic is cut into ranges.'],
        roundrobin: ['Round robin', 'Everyone stops, and partitions are dealt out in turn.'],
        sticky: ['Sticky', 'Everyone stops, and few partitions move.'],
        'cooperative-sticky': ['Cooperative sticky', 'Only the partitions that move stop.'],
        uniform: ['KIP-848, uniform', 'group.protocol=consumer: the broker assigns.'],
        range: ['KIP-848, range', 'group.protocol=consumer: the broker assigns.'],
      }),
      custom: 'As set below',
      membership: 'Membership',
      memberships: described({
        dynamic: ['Dynamic', 'Each restart rebalances the group.'],
        static: ['Static', 'Its name is its group.instance.id.'],
      }),
      rack: 'Rack',
      noRack: 'None',
      rackHint: 'client.rack, to read from a near follower.',
      reset: 'With no committed offset',
      resets: described({
        earliest: ['From the beginning', 'auto.offset.reset=earliest'],
        latest: ['From the end', 'auto.offset.reset=latest'],
        none: ['Fail', 'auto.offset.reset=none'],
      }),
      isolation: 'Isolation',
      isolations: described({
        read_uncommitted: ['Read uncommitted', 'Gets aborted records too.'],
        read_committed: ['Read committed', 'Waits for open transactions.'],
      }),
      maxPoll: 'Time between polls, at most (ms)',
    },
    {
      newConsumer: '新建消费者',
      programTitle: '应用逻辑',
      readingTitle: '读取方式',
      settingsOf: (name) => `${name} 的配置`,
      create: '创建消费者',
      save: '保存',
      name: '名称',
      group: '消费者组',
      topics: '主题',
      topic: '主题',
      partition: '分区',
      work: '每条消息的处理耗时（毫秒）',

      shape: '应用形态',
      shapes: {
        'plain-loop': ['普通循环', '处理完一批再 poll 下一批。'],
        'worker-queue': ['工作队列', '把一批消息交给工作线程，继续 poll。'],
        'swallowed-error': ['吞掉异常', '写下游存储失败时捕获异常，继续往下走。'],
        'consume-transform-produce': ['消费、转换、生产', '把结果写入另一个主题。'],
        'low-level': ['低级 API', '没有消费者组：由你一步步发出每个请求。'],
      },
      commit: '提交',
      commits: {
        auto: ['自动，在 poll 中', 'Java 的做法：下一次 poll 提交上一次返回的消息。'],
        timer: ['自动，由定时器', 'librdkafka 的做法：处理到一半也会提交。'],
        'before-work': ['处理之前', '至多一次：崩溃会跳过已提交但未处理的消息。'],
        'after-work': ['处理之后', '至少一次：崩溃会重复已处理但未提交的消息。'],
        transaction: ['在事务中', '精确一次：输出和偏移量同时生效或同时作废。'],
      },
      commitCall: '提交方式',
      commitCalls: {
        sync: ['commitSync', '等待响应，失败会重试。'],
        async: ['commitAsync', '不等待，也不重试。'],
        'async-retry': ['commitAsync 加重试', '迟到的重试可能覆盖更新的提交。'],
      },
      sink: '写入方式',
      sinks: {
        append: ['追加', '重复的消息会多出一行。'],
        upsert: ['按消息键覆盖', '重复的消息会覆盖同键的那一行。'],
        'store-offset': ['同时保存偏移量', '偏移量和数据一起保存，并从那里继续。'],
      },
      onSinkError: '下游存储宕机时',
      sinkErrors: {
        retry: ['重试', '反复写同一条消息，直到下游恢复。'],
        crash: ['崩溃', '进程直接退出，不提交。'],
        close: ['抛出异常后 close', 'close() 会自动提交整批消息。'],
      },

      outputTopic: '输出主题',
      transforms: '用代码转换每条消息',
      transform: '转换函数',
      transformComment: '返回 { key, value }；返回 null 则丢弃这条消息。',

      assignment: '分配方式',
      assignments: {
        default: ['Range（默认）', '所有成员暂停，每个主题按区间划分。'],
        roundrobin: ['RoundRobin', '所有成员暂停，分区轮流分配。'],
        sticky: ['Sticky', '所有成员暂停，尽量少移动分区。'],
        'cooperative-sticky': ['CooperativeSticky', '只有要移动的分区会暂停。'],
        uniform: ['KIP-848，uniform', 'group.protocol=consumer：由 Broker 分配。'],
        range: ['KIP-848，range', 'group.protocol=consumer：由 Broker 分配。'],
      },
      custom: '按下方的配置',
      membership: '成员身份',
      memberships: {
        dynamic: ['动态', '每次重启都会触发再平衡。'],
        static: ['静态', '以名称作为 group.instance.id。'],
      },
      rack: '机架',
      noRack: '无',
      rackHint: 'client.rack，用于就近读取 Follower。',
      reset: '没有已提交的偏移量时',
      resets: {
        earliest: ['从开头读', 'auto.offset.reset=earliest'],
        latest: ['从末尾读', 'auto.offset.reset=latest'],
        none: ['报错', 'auto.offset.reset=none'],
      },
      isolation: '隔离级别',
      isolations: {
        read_uncommitted: ['读未提交', '也会读到已中止事务的消息。'],
        read_committed: ['读已提交', '等待未结束的事务。'],
      },
      maxPoll: '两次 poll 的最长间隔（毫秒）',
    },
  ),
);
