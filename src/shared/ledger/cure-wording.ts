import { defineWords } from '../words.ts';
import type { Cure } from './causes.ts';

export const CURE_WORDS = defineWords<Record<Cure, string>>(
  {
    'acks-all': 'Use acks=all.',
    'leader-epochs': 'Use lab.replica.truncation=leader-epoch, as Kafka has since 0.11.',
    'clean-election': 'Keep unclean.leader.election.enable=false, and wait for a replica that is in sync.',
    'min-isr': 'Use acks=all with three replicas and min.insync.replicas=2.',
    'eligible-replicas': 'Use lab.eligible.leader.replicas.enable=true, as Kafka does since 4.1.',
    flush: 'Use flush.messages=1, or keep the replicas on separate power.',
    'more-racks': 'Keep more replicas, in racks that do not fail together.',
    idempotence: 'Use enable.idempotence=true, which needs acks=all.',
    'flush-before-abort':
      'Wait for the outcome of every send before aborting, or start a new producer after an abort, which raises the epoch.',
    'ordered-retries': 'Use enable.idempotence=true, or max.in.flight.requests.per.connection=1.',
    'unknown-outcome':
      'Treat such an error as an unknown outcome: allow retries with a longer delivery.timeout.ms, and give each record an id that its readers can check.',
    'commit-after-work': 'Use enable.auto.commit=false, and commit after the work.',
    'reset-earliest': 'Use auto.offset.reset=earliest.',
    'longer-retention': 'Raise retention.ms and retention.bytes, or keep the lag smaller.',
    'seek-with-care': 'Move a group only to the first record that it has not processed.',
    'steady-log':
      'Keep the log from going back, with unclean.leader.election.enable=false and min.insync.replicas=2.',
    'idempotent-sink':
      'No setting prevents this. Make the work idempotent, or store the offset together with its result.',
    'poll-in-time':
      'Do less between two polls, in Java by lowering max.poll.records, or raise max.poll.interval.ms.',
    'no-stale-commits':
      'Never retry an asynchronous commit after a newer one, and commit synchronously before closing.',
    'retry-failed-work':
      'No setting prevents this. Retry work that failed, or stop, and never commit past a record that failed.',
  },
  {
    'acks-all': '使用 acks=all。',
    'leader-epochs': '使用 lab.replica.truncation=leader-epoch，Kafka 自 0.11 起就是这样做的。',
    'clean-election': '保持 unclean.leader.election.enable=false，等待同步副本恢复。',
    'min-isr': '使用 acks=all，配合三个副本和 min.insync.replicas=2。',
    'eligible-replicas': '使用 lab.eligible.leader.replicas.enable=true，Kafka 自 4.1 起就是这样做的。',
    flush: '使用 flush.messages=1，或让各副本使用独立的电源。',
    'more-racks': '增加副本，并把它们放在不会同时故障的机架上。',
    idempotence: '使用 enable.idempotence=true，它要求 acks=all。',
    'flush-before-abort': '中止事务前先等待每次发送的结果，或在中止后新建生产者以提升纪元。',
    'ordered-retries': '使用 enable.idempotence=true，或 max.in.flight.requests.per.connection=1。',
    'unknown-outcome':
      '把这类错误当作“结果未知”：调大 delivery.timeout.ms 以允许重试，并给每条消息一个可供下游核对的 ID。',
    'commit-after-work': '使用 enable.auto.commit=false，处理完成后再提交。',
    'reset-earliest': '使用 auto.offset.reset=earliest。',
    'longer-retention': '调大 retention.ms 和 retention.bytes，或减少积压。',
    'seek-with-care': '移动消费者组时，只移到它尚未处理的第一条消息。',
    'steady-log': '使用 unclean.leader.election.enable=false 和 min.insync.replicas=2，避免日志回退。',
    'idempotent-sink': '没有配置能避免这种情况。请让处理逻辑幂等，或把偏移量和处理结果一起存储。',
    'poll-in-time':
      '减少两次 poll 之间的处理量（Java 客户端可调小 max.poll.records），或调大 max.poll.interval.ms。',
    'no-stale-commits': '已有更新的提交时不要重试旧的异步提交，并在关闭前做一次同步提交。',
    'retry-failed-work': '没有配置能避免这种情况。处理失败时应重试或停止，不要越过失败的消息提交。',
  },
);
