# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 70
title:
  en: Commit before the work
  zh: 先提交，后处理
summary:
  en: A crash between the commit and the work leaves invoices that nobody sends.
  zh: 在提交之后、处理之前崩溃，留下一批没人寄出的发票。

topics:
  invoices: { replicas: [[0, 1, 2]] }
producers:
  shop:
consumers:
  billing: { commit: before-work, workMs: 500, stopped: true }

measures:
  sent:
    say: { en: Invoices sent, zh: 已寄出的发票 }
    is: rows('billing').offset.unique().length
  isDone:
    is: consumer('billing').state == 'running' && consumer('billing').queued == 0 && group('billing').totalLag == 0
  sentOffsets:
    say: { en: Offsets of the invoices sent, zh: 已寄出发票的偏移量 }
    is: rows('billing').offset.unique().sorted()

intro:
  en: |
    A group keeps one number for each partition: its **committed offset**, the next offset to read. Whoever gets the
    partition next starts there.

    **Billing** must never send an invoice twice. So it polls a batch, calls `commitSync()` at once, and then sends
    the invoices one by one.
  zh: |
    消费者组为每个分区只记一个数：**已提交偏移量**，即下一条要读的位置。之后无论谁接手这个分区，都从这里开始。

    **billing** 不想把同一张发票寄两遍，于是每拉到一批消息就立刻调用 `commitSync()`，然后再逐张寄出。

predict:
  ask:
    en: Billing crashes in the middle of a batch, and starts again. What becomes of the rest of that batch?
    zh: billing 处理到一半时崩溃，随后重启。这一批剩下的消息会怎样？
  options:
    - say:
        en: Kafka knows that they were not processed, and delivers them again.
        zh: Kafka 知道它们还没处理，会重新投递。
      when: skipped == 0
    - say:
        en: They stay in the log, but billing never gets them again.
        zh: 它们还在日志里，但 billing 再也不会收到。
      when: skipped > 0 && records('invoices').length == 10
    - say:
        en: They were deleted from the log when they were committed.
        zh: 提交的时候，它们就已从日志中删除。
      when: records('invoices').length < 10
  explain:
    en: A broker knows nothing of your work. It knows only the number that you committed.
    zh: Broker 对你的业务处理一无所知，它只知道你提交的那个数。

steps:
  - title: { en: Invoices pile up, zh: 发票排起了队 }
    say:
      en: The shop writes some invoices while billing is not running.
      zh: billing 还没启动，shop 先写入一批发票。
    show: records
    focus: invoices
    do:
      - producer.start:
          name: shop
          stream: { count: 10, recordsPerSecond: 5, key: 'invoice-{{n}}', value: 'invoice {{n}}' }
      - until: producer('shop').acknowledged == 10 && partition('invoices').highWatermark == 10
    check: records('invoices').length == 10 && processed == 0
    explain:
      en: |
        {{ records('invoices').length }} invoices wait in the log. One `poll()` can take them all.
      zh: 日志里有 {{ records('invoices').length }} 张发票在等待，一次 `poll()` 就能全部取走。

  - title:
      en: Commit, work, crash
      zh: 提交、处理、崩溃
    say:
      en: Billing starts. Watch its commit run ahead of its work, until the process dies.
      zh: billing 启动。留意它的提交如何跑在处理前面，直到进程崩溃。
    show: consumers
    focus: billing
    do:
      - consumer.arm: { name: billing, crash: { point: before-work, atRecord: 5 } }
      - consumer.start: billing
      - until: consumer('billing').state == 'crashed'
    check: sent == 4 && committed('billing', 'invoices') == 10
    explain:
      en: It sent {{ sent }} invoices, but the group's offset is already {{ committed('billing', 'invoices') }}.
      zh: 它只寄出了 {{ sent }} 张发票，消费者组的偏移量却已经是 {{ committed('billing', 'invoices') }}。

  - title: { en: All looks well, zh: 看起来一切正常 }
    say:
      en: Billing starts again, and asks the group where to go on.
      zh: billing 重启，向消费者组查询该从哪里继续。
    show: ledger
    speed: 4
    do:
      - consumer.start: billing
      - until: isDone
      - wait: 2s
      - until: isDone
    check:
      - skipped == 6 && sent == 4 && lost == 0
      - group('billing').totalLag == 0
    explain:
      en: The lag is {{ group('billing').totalLag }}, so no alarm rings. Yet {{ skipped }} invoices were skipped.
      zh: 积压是 {{ group('billing').totalLag }}，不会触发任何告警，可是有 {{ skipped }} 张发票被跳过了。

explain:
  en: |
    Committing first is **at-most-once** delivery. Kafka lost nothing: the group said that it was done, and it was
    not.

    In production, commit first only where a gap costs less than a repeat, as with sampled metrics. After such an
    accident, stop the group and move it back with `kafka-consumer-groups.sh --reset-offsets`.
  zh: |
    先提交就是**至多一次**语义。Kafka 什么都没丢，是消费者组没做完却说做完了。

    在生产环境中，只有漏掉比重复代价更小时（例如采样指标）才先提交。真出了这种事故，先停掉消费者组，再用 `kafka-consumer-groups.sh --reset-offsets` 把偏移量调回去。

goals:
  - say: { en: Every invoice is sent at least once, zh: 每张发票至少寄出一次 }
    check: sentOffsets == range(0, 10)
locked: [consumers.*.workMs, consumers.*.shape]

hints:
  - en: A commit is a promise that everything before it is done. When is that true?
    zh: 提交等于承诺“此前的都处理完了”。这句话什么时候才成立？
  - en: Change when billing commits. A smaller batch only makes the gap smaller.
    zh: 改变 billing 提交的时机。缩小批次只能让缺口变小。

solution:
  say:
    en: |
      Commit after the work. All {{ sent }} invoices go out, though {{ duplicated }} of them go twice. That is
      **at-least-once**, and the next lab is about its price.
    zh: 处理完再提交。{{ sent }} 张发票全部寄出，不过其中 {{ duplicated }} 张寄了两遍。这就是**至少一次**，下一个实验讲它的代价。
  change:
    consumers: { billing: { commit: after-work } }
  others:
    - consumers: { billing: { commit: auto } }
    - consumers: { billing: { sink: store-offset } }
    - consumers: { billing: { commit: after-work, commitCall: async } }
  wrong:
    - consumers: { billing: { settings: { max.poll.records: 1 } } }
    - consumers: { billing: { commitCall: async } }
    - consumers: { billing: { sink: upsert } }
