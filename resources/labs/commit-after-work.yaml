# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 80
title:
  en: Commit after the work
  zh: 先处理，后提交
summary:
  en: Nothing is skipped now, but every crash repeats all since the last commit.
  zh: 不再漏消息了，可每次崩溃都会重做上次提交之后的一切。

topics:
  receipts: { replicas: [[0, 1, 2]] }
producers:
  shop:
consumers:
  mailer: { commit: after-work, workMs: 400, stopped: true }

measures:
  emails:
    say: { en: Emails sent, zh: 发出的邮件 }
    is: writes('mailer').length
  isDone:
    is: consumer('mailer').state == 'running' && consumer('mailer').queued == 0 && group('mailer').totalLag == 0
  mailedOffsets:
    say: { en: Offsets that got a receipt, zh: 已发收据的偏移量 }
    is: writes('mailer').offset.unique().sorted()

intro:
  en: |
    The **mailer** emails a receipt for each record, and commits once it has finished the whole batch. So it can never
    skip one.

    An email cannot be taken back or overwritten, so this lab does not let you change the sink.
  zh: |
    **mailer** 为每条消息发一封收据邮件，整批处理完才提交，因此绝不会漏发。

    邮件发出去就收不回，也无法覆盖，所以本实验不允许修改下游存储。

steps:
  - title: { en: A crash before the commit, zh: 提交之前崩溃 }
    say:
      en: Twelve receipts are waiting. The mailer polls them all, and crashes just after the eighth email.
      zh: 有十二张收据在等待。mailer 一次全部取走，刚发完第八封邮件就崩溃了。
    show: consumers
    focus: mailer
    predict:
      ask:
        en: If it starts again now, how many customers get a second email?
        zh: 如果它现在重启，有多少顾客会收到第二封邮件？
      number: emails - (committed('mailer', 'receipts') ?? 0)
      explain:
        en: Not just the one in hand. The group knows only the last commit, and there has been none.
        zh: 不只是手头那一条。消费者组只认上一次提交，而它还一次都没提交过。
    do:
      - producer.start:
          name: shop
          stream: { count: 12, recordsPerSecond: 12, key: 'customer-{{n}}', value: 'receipt {{n}}' }
      - until: producer('shop').acknowledged == 12 && partition('receipts').highWatermark == 12
      - consumer.arm: { name: mailer, crash: { point: after-work, atRecord: 8 } }
      - consumer.start: mailer
      - until: consumer('mailer').state == 'crashed'
    check: emails == 8 && committed('mailer', 'receipts') == null
    explain:
      en: |
        {{ emails }} emails are out, and Kafka has no record of any of them.
      zh: 已经发出 {{ emails }} 封邮件，Kafka 对此却毫无记录。

  - title: { en: And another, zh: 又崩溃一次 }
    say:
      en: The mailer starts again, waits out its ghost, and crashes as it takes up its fourth record.
      zh: mailer 重启，等自己的幽灵过期，刚要处理第四条消息时又崩溃了。
    show: consumers
    focus: mailer
    speed: 4
    do:
      - consumer.arm: { name: mailer, crash: { point: before-work, atRecord: 4 } }
      - consumer.start: mailer
      - until: consumer('mailer').armedCrash == null && consumer('mailer').state == 'crashed'
    check: writes('mailer').offset.slice(8) == [0, 1, 2]
    explain:
      en: It began at the start again, so {{ duplicated }} customers have two emails already.
      zh: 它又从头开始，已经有 {{ duplicated }} 位顾客收到了两封邮件。

  - title: { en: Third time lucky, zh: 第三次总算成功 }
    say:
      en: This time it gets through the batch, and commits.
      zh: 这一次它处理完了整批，并且提交了。
    show: ledger
    speed: 4
    do:
      - consumer.start: mailer
      - until: isDone
      - wait: 1s
      - until: isDone
    check:
      - emails == 23 && duplicated == 8 && skipped == 0
      - "writes('mailer').where({ offset: 0 }).length == 3"
    explain:
      en: |
        {{ emails }} emails went out for {{ acknowledged }} receipts. The first customer got
        {{ writes('mailer').where({ offset: 0 }).length }}.
      zh: |
        {{ acknowledged }} 张收据发出了 {{ emails }} 封邮件，第一位顾客收到了 {{ writes('mailer').where({ offset: 0 }).length }} 封。

explain:
  en: |
    This is **at-least-once** delivery. “A group consumes each record once” holds only while nothing crashes.

    In production, decide how much repeated work you can bear, and commit that often. No setting brings it to none,
    because the work and the commit are two steps, and a crash can fall between them.
  zh: |
    这就是**至少一次**语义。“每条消息只被消费者组消费一次”只在不出故障时成立。

    在生产环境中，先想清楚能承受多少重复，再按这个粒度提交。没有任何设置能把重复降到零，因为处理和提交是两步，崩溃总可能落在两者之间。

goals:
  - say: { en: Every customer gets a receipt, zh: 每位顾客都收到收据 }
    check: mailedOffsets == range(0, 12)
  - say: { en: At most one email is repeated, zh: 重复的邮件最多一封 }
    check: emails <= 13
locked: [consumers.*.sink, consumers.*.workMs, consumers.*.shape]

hints:
  - en: What is repeated is all the work since the last commit. How can that be less?
    zh: 重复的是上次提交之后的全部工作。怎样让它少一些？
  - en: The mailer commits once for each poll. Look at `max.poll.records`.
    zh: mailer 每拉取一次提交一次。看看 `max.poll.records`。

solution:
  say:
    en: |
      With `max.poll.records=1` there is a commit after every email, and {{ emails }} go out for {{ acknowledged }}
      receipts. The price is a round trip for each record, and the one in hand can still be repeated.
    zh: 设置 `max.poll.records=1` 后，每发一封就提交一次，{{ acknowledged }} 张收据共发出 {{ emails }} 封邮件。代价是每条消息多一次往返，而且手头那一条仍可能重复。
  change:
    consumers: { mailer: { settings: { max.poll.records: 1 } } }
  others:
    - consumers: { mailer: { commitCall: async, settings: { max.poll.records: 1 } } }
    - consumers: { mailer: { commit: auto, settings: { max.poll.records: 1, auto.commit.interval.ms: 100 } } }
  wrong:
    - consumers: { mailer: { commit: before-work, settings: { max.poll.records: 1 } } }
    - consumers: { mailer: { commit: auto, settings: { auto.commit.interval.ms: 100 } } }
    - consumers: { mailer: { settings: { max.poll.records: 4 } } }
