# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: storage
order: 20
title:
  en: Gone over the weekend
  zh: 过了个周末就没了
summary:
  en: Retention deletes segments by age, whether or not anybody has read them.
  zh: 保留策略按时间删除日志段，不管有没有人读过。

cluster:
  settings: { log.retention.check.interval.ms: 1000, log.initial.task.delay.ms: 1000 }
topics:
  timesheets:
    replicas: [[0, 1, 2]]
    settings: { retention.ms: 8000, segment.ms: 2000 }
producers:
  clock:
consumers:
  payroll: { commit: after-work }
locked: [cluster.settings.log.retention.check.interval.ms, cluster.settings.log.initial.task.delay.ms]

measures:
  paid:
    say: { en: Shifts paid, zh: 已发薪的班次 }
    is: rows('payroll').value.unique().length
  logStart:
    say: { en: The log's first offset, zh: 日志的起始偏移量 }
    is: replica('timesheets', 0, 0).logStartOffset
  payments:
    say: { en: Payments made, zh: 发薪次数 }
    is: rows('payroll').length

intro:
  en: |
    A time **clock** writes each shift, and **payroll** pays it. To save disk space, somebody shortened the topic's
    `retention.ms`.

    Time is compressed here: records are kept for {{ topic('timesheets').overrides['retention.ms'] }} ms, and the
    brokers check every second. Kafka's defaults are seven days, and every five minutes.
  zh: |
    考勤机 **clock** 记录每个班次，**payroll** 据此发薪。为了节省磁盘，有人调短了主题的 `retention.ms`。

    这里把时间压缩了：消息保留 {{ topic('timesheets').overrides['retention.ms'] }} 毫秒，Broker 每秒检查一次。Kafka 的默认值是保留七天，每五分钟检查一次。

steps:
  - title: { en: Friday, zh: 周五 }
    say:
      en: Payroll reads three shifts, and is then switched off for the weekend.
      zh: payroll 读取了三个班次，随后在周末停机。
    show: files
    focus: timesheets
    do:
      - producer.start:
          name: clock
          stream: { count: 3, recordsPerSecond: 3, value: 'Friday shift {{n}}' }
      - until: paid == 3
      - consumer.stop: payroll
      - wait: 2s
    check: records('timesheets').length == 3 && committed('payroll', 'timesheets') == 3
    explain:
      en: |
        Its commit is {{ committed('payroll', 'timesheets') }}. The records that it has read are still on the disk.
      zh: 它提交的偏移量是 {{ committed('payroll', 'timesheets') }}。读过的消息仍在磁盘上。

  - title: { en: The weekend, zh: 周末 }
    say:
      en: Five shifts are worked on Saturday. Then time passes, and nobody reads.
      zh: 周六有五个班次。之后时间流逝，没有人读取。
    show: files
    focus: timesheets
    speed: 4
    predict:
      ask:
        en: Both days' records grow older than `retention.ms`. Which are deleted?
        zh: 两天的消息都超过了 `retention.ms`。哪些会被删除？
      options:
        - say: { en: "Only Friday's, which have been consumed.", zh: 只删周五的，因为它们已被消费。 }
          when: logStart == 3
        - say: { en: 'None, while a group still has records to read.', zh: 都不删，因为还有消费者组没读完。 }
          when: logStart == 0
        - say: { en: "Both days', read or not.", zh: 两天的都删，不管读没读过。 }
          when: logStart == 8
      explain:
        en: |
          Retention never looks at consumers. A segment goes once its newest record is too old, even if it is the
          active one.
        zh: 保留策略从不考虑消费者。只要日志段里最新的消息也过期了，整个段就会被删除，即使它是活跃日志段。
    do:
      - producer.start:
          name: clock
          stream: { count: 5, recordsPerSecond: 4, value: 'Saturday shift {{n}}' }
      - until: producer('clock').acknowledged == 8
      - wait: 12s
    check: logStart == 8 && records('timesheets').length == 0 && committed('payroll', 'timesheets') == 3
    explain:
      en: |
        The log now starts at offset {{ logStart }}. Payroll's bookmark, {{ committed('payroll', 'timesheets') }},
        points at a record that no longer exists.
      zh: 日志现在从偏移量 {{ logStart }} 开始。payroll 的书签 {{ committed('payroll', 'timesheets') }} 指向了一条已不存在的消息。

  - title: { en: Monday, zh: 周一 }
    say:
      en: Two more shifts are written, and payroll starts again.
      zh: 又写入两个班次，payroll 重新启动。
    show: ledger
    do:
      - producer.start:
          name: clock
          stream: { count: 2, recordsPerSecond: 4, value: 'Monday shift {{n}}' }
      - until: producer('clock').acknowledged == 10
      - consumer.start: payroll
      - wait: 3s
    check: skipped == 5 && paid == 5 && consumer('payroll').lastFailure == null && group('payroll').totalLag == 0
    explain:
      en: |
        Its offset was out of range, so `auto.offset.reset` moved it on, with no exception. Its lag is
        {{ group('payroll').totalLag }}, and {{ skipped }} shifts will never be paid.
      zh: |
        它的偏移量超出了范围，于是 `auto.offset.reset` 把它挪到了后面，没有抛出任何异常。积压是 {{ group('payroll').totalLag }}，却有 {{ skipped }} 个班次永远领不到工资。

explain:
  en: |
    Kafka does not delete a record because it was read, and does not keep one because it was not. Retention is a
    deadline for every consumer.
  zh: Kafka 不会因为消息被读过而删除它，也不会因为没人读过而留着它。保留时间是给每个消费者的最后期限。

goals:
  - say: { en: 'Every shift is paid, once', zh: 每个班次恰好发薪一次 }
    check: paid == 10 && payments == 10

hints:
  - en: No consumer setting can bring back a deleted record.
    zh: 任何消费者配置都找不回已删除的消息。
  - en: Keep records for longer than payroll is away.
    zh: 让消息保留得比 payroll 停机的时间更久。

solution:
  say:
    en: |
      With the records kept for longer, all {{ paid }} shifts are paid. In production, let retention cover the
      longest outage and the catching up after it, and remember that `retention.bytes` can delete sooner. Where a
      gap must not pass unseen, set `auto.offset.reset=none`, so that the consumer fails instead.
    zh: |
      保留时间加长后，{{ paid }} 个班次全部发薪。在生产环境中，保留时间要覆盖最长的停机时间和之后的追赶时间，还要记得 `retention.bytes` 可能删得更早。如果绝不允许悄悄漏掉消息，就设置 `auto.offset.reset=none`，让消费者直接报错。
  change:
    topics: { timesheets: { settings: { retention.ms: 60000 } } }
  others:
    - topics: { timesheets: { settings: { retention.ms: -1, retention.bytes: 1000000 } } }
  wrong:
    - topics: { timesheets: { settings: { retention.bytes: 1000000000 } } }
    - consumers: { payroll: { settings: { auto.offset.reset: none } } }
