# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: replication
order: 10
title:
  en: Log end and high watermark
  zh: 日志末端与高水位
summary:
  en: Why a record that is in the leader's log cannot be read yet.
  zh: 为什么消息已经写进 Leader 的日志，却还读不到。

topics:
  payments: { replicas: [[0, 1, 2]] }
producers:
  till: { settings: { acks: 1 } }
consumers:
  books:

measures:
  logEnd:
    say: { en: The leader's log end, zh: Leader 的日志末端 }
    is: replica('payments', 0, leader('payments')).logEndOffset
  watermark:
    say: { en: High watermark, zh: 高水位 }
    is: partition('payments').highWatermark

intro:
  en: |
    Each replica has a **log end**: the offset that its next record will get. The leader also keeps the
    **high watermark**: the lowest log end in the ISR. Consumers are given only what lies below it.
  zh: |
    每个副本都有一个**日志末端**，也就是它的下一条消息将得到的偏移量。Leader 还维护着**高水位**，即 ISR 中最小的日志末端。消费者只能读到高水位之前的消息。

steps:
  - title: { en: Everyone keeps up, zh: 大家都跟得上 }
    say:
      en: The till sends a few payments. A follower's next fetch is what tells the leader how far it has got.
      zh: till 发送几笔付款。Leader 要靠 Follower 的下一次拉取，才知道它复制到了哪里。
    show: replicas
    focus: payments
    do:
      - producer.start:
          name: till
          stream: { count: 4, recordsPerSecond: 2 }
      - until: processed == 4
    check: logEnd == 4 && watermark == 4
    explain:
      en: The log end and the high watermark are both {{ watermark }}, and the consumer has read {{ processed }} records.
      zh: 日志末端和高水位都是 {{ watermark }}，消费者读到了 {{ processed }} 条消息。

  - title: { en: One follower stalls, zh: 一个 Follower 停滞 }
    say:
      en: Broker 2 stops fetching, but stays alive. The till sends three more payments, and broker 1 copies them.
      zh: Broker 2 停止拉取，但仍然存活。till 又发送三笔付款，Broker 1 照常复制。
    show: replicas
    focus: payments
    predict:
      ask:
        en: Two of the three replicas will have them. How many of the new payments does the consumer get?
        zh: 三个副本中有两个会收到它们。消费者能读到几笔新的付款？
      number: processed - readBefore
      explain:
        en: Kafka counts no majority here. It waits for every replica in the ISR.
        zh: Kafka 在这里不看多数，而是等待 ISR 中的每一个副本。
    do:
      - remember: { readBefore: processed }
      - net.stall: 2
      - remember: { stalledAtMs: now }
      - producer.start:
          name: till
          stream: { count: 3, recordsPerSecond: 2 }
      - wait: 3s
    check:
      - partition('payments').logs.logEndOffset == [7, 7, 4]
      - watermark == 4 && processed == 4
    explain:
      en: The leader's log ends at {{ logEnd }}, but broker 2 holds the high watermark at {{ watermark }}.
      zh: Leader 的日志末端是 {{ logEnd }}，但 Broker 2 把高水位拖在了 {{ watermark }}。

  - title: { en: The ISR shrinks, zh: ISR 收缩 }
    say:
      en: The leader waits for a follower for `replica.lag.time.max.ms`, and then has it taken out of the ISR.
      zh: Leader 最多等待 Follower `replica.lag.time.max.ms`，之后就把它移出 ISR。
    show: stage
    speed: 16
    do:
      - until: partition('payments').isr.length == 2
      - remember: { waitedMs: now - stalledAtMs }
      - wait: 1s
    check: watermark == 7 && processed == 7
    explain:
      en: |
        After {{ round(waitedMs / 1000) }} seconds the ISR is {{ partition('payments').isr }}. The high watermark jumps
        to {{ watermark }}, and the consumer gets the waiting payments all at once.
      zh: |
        {{ round(waitedMs / 1000) }} 秒后，ISR 变为 {{ partition('payments').isr }}。高水位跳到 {{ watermark }}，消费者一下子读到了所有等待中的付款。

  - title: { en: The follower catches up, zh: Follower 追了上来 }
    say:
      en: Broker 2 fetches again.
      zh: Broker 2 恢复拉取。
    show: replicas
    focus: payments
    do:
      - net.heal
      - until: partition('payments').isr.length == 3
    check: replica('payments', 0, 2).logEndOffset == watermark
    explain:
      en: Once its log end reached the high watermark, {{ watermark }}, it was let back into the ISR.
      zh: 它的日志末端一追上高水位 {{ watermark }}，就重新加入了 ISR。

explain:
  en: |
    A record above the high watermark would vanish if a replica without it became the leader. By holding it back, Kafka
    keeps consumers from acting on it. The price is that one slow follower delays every reader.
  zh: |
    如果一个没有这条消息的副本成为 Leader，高水位之后的消息就会消失。Kafka 先不交出它们，消费者就不会据此行事。代价是：一个缓慢的 Follower 会拖慢所有读取者。
