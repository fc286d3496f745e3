# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 70
title:
  en: The leader that did not know
  zh: 蒙在鼓里的 Leader
summary:
  en: A leader is cut off and replaced, and goes on acknowledging writes.
  zh: Leader 失联后被取代，却还在确认写入。

topics:
  bids: { replicas: [[0, 1, 2]], settings: { min.insync.replicas: 2 } }
producers:
  auction: { settings: { acks: 1 } }

measures:
  kept:
    say: { en: Bids in the log, zh: 日志中的出价 }
    is: records('bids').length
  distinct:
    say: { en: Different bids in the log, zh: 日志中不同的出价 }
    is: records('bids').value.unique().length

intro:
  en: |
    An **auction** writes bids with `acks=1`, to a topic with three replicas and
    `min.insync.replicas={{ topic('bids').minInsyncReplicas }}`. It runs in the same rack as the leader, broker 0.

    No process will crash in this lab. Only the network fails.
  zh: |
    **auction** 用 `acks=1` 写入出价，主题有三个副本，`min.insync.replicas={{ topic('bids').minInsyncReplicas }}`。它和 Leader Broker 0 在同一个机架。

    这个实验里没有任何进程崩溃，出故障的只有网络。

steps:
  - title: { en: The rack is cut off, zh: 机架失联 }
    say:
      en: |
        After two bids, broker 0 loses touch with the other brokers and the controller. The auction can reach broker 0
        alone.
      zh: 两次出价之后，Broker 0 与其他 Broker 和控制器失去联系。auction 也只能连上 Broker 0。
    show: stage
    speed: 4
    do:
      - producer.start:
          name: auction
          stream: { count: 2, recordsPerSecond: 2, value: 'bid {{n}}' }
      - until: partition('bids').highWatermark == 2
      - wait: 500ms
      - net.isolate: 0
      - net.cut: { from: auction, to: 1 }
      - net.cut: { from: auction, to: 2 }
      - remember: { cutAtMs: now }
      - until: leader('bids') > 0
      - remember: { failoverMs: now - cutAtMs }
      - wait: 500ms
    check: partition('bids').logs.role == ['leader', 'leader', 'follower']
    explain:
      en: |
        Broker 0's session ran out {{ round(failoverMs / 1000) }} seconds after the cut, and the controller made
        broker {{ leader('bids') }} the leader. It had no way to tell broker 0, so two brokers now believe that they
        lead.
      zh: 断网 {{ round(failoverMs / 1000) }} 秒后，Broker 0 的会话过期，控制器让 Broker {{ leader('bids') }} 当了 Leader。它没法通知 Broker 0，于是现在有两个 Broker 都自认为是 Leader。

  - title: { en: Bids keep coming, zh: 出价还在继续 }
    say:
      en: The auction sends four more bids to the leader that it knows.
      zh: auction 向它所知道的那个 Leader 又发了四次出价。
    show: replicas
    focus: bids
    predict:
      ask:
        en: Broker 0 has been replaced, and has no followers. How many of the four does it acknowledge?
        zh: Broker 0 已被取代，也没有 Follower。这四次出价它会确认几次？
      number: producer('auction').acknowledged - 2
      explain:
        en: |
          `min.insync.replicas` refuses only writes with `acks=all`. With `acks=1`, the broker asks nobody.
        zh: |
          `min.insync.replicas` 只会拒绝 `acks=all` 的写入。`acks=1` 时，Broker 谁也不用问。
    do:
      - producer.start:
          name: auction
          stream: { count: 4, recordsPerSecond: 2, value: 'bid {{seq:3}}' }
      - wait: 3s
    check:
      - producer('auction').acknowledged == 6 && partition('bids').logs.logEndOffset == [6, 2, 2]
      - replica('bids', 0, 0).highWatermark == 2
    explain:
      en: |
        Its log ends at {{ replica('bids', 0, 0).logEndOffset }}. Its high watermark is stuck at
        {{ replica('bids', 0, 0).highWatermark }}, so at least no consumer can read those bids.
      zh: 它的日志末端到了 {{ replica('bids', 0, 0).logEndOffset }}，高水位却卡在 {{ replica('bids', 0, 0).highWatermark }}，所以至少没有消费者能读到这些出价。

  - title: { en: The network heals, zh: 网络恢复 }
    say:
      en: Broker 0 hears from the controller again, and learns of the newer leader epoch.
      zh: Broker 0 重新联系上控制器，得知已经有了更新的 Leader 纪元。
    show: ledger
    do:
      - net.heal
      - until: partition('bids').isr.length == 3 && producer('auction').pending == 0
      - wait: 1s
    check: lost == 4 && kept == 2 && producer('auction').failed == 0 && replica('bids', 0, 0).logEndOffset == 2
    explain:
      en: |
        It became a follower, and cut all that it had taken alone: {{ lost }} acknowledged bids. The auction never saw
        an error.
      zh: 它变成 Follower，把独自收下的内容全部截断：{{ lost }} 次已确认的出价。auction 从头到尾没见到任何错误。

explain:
  en: |
    Kafka cannot keep a cut-off broker from believing that it leads. It keeps it from committing: its followers no
    longer fetch from it, and it cannot shrink the ISR without the controller.

    That protects only producers that wait for the commit. With `acks=1`, you can lose not just the last moments
    before a crash, but all that was written during a partition. In production, use `acks=all`.
  zh: |
    Kafka 无法阻止失联的 Broker 自认为是 Leader，但能让它提交不了：Follower 不再从它那里拉取，而没有控制器同意，它也无法收缩 ISR。

    这只保护得了等待提交的生产者。使用 `acks=1`，丢的可能不只是崩溃前那一瞬间，而是网络分区期间写入的一切。生产环境请用 `acks=all`。

goals:
  - say: { en: No acknowledged bid is lost, zh: 已确认的出价一次不丢 }
    check: lost == 0
  - say:
      en: Every bid is in the log, once
      zh: 每次出价都在日志中出现一次
    check: kept == 6 && distinct == 6
locked: [producers.auction.settings.linger.ms]

hints:
  - en: What could broker 0 not have done alone?
    zh: 有什么事是 Broker 0 独自做不到的？
  - en: Make the auction wait for the followers.
    zh: 让 auction 等待 Follower。

solution:
  say:
    en: |
      With `acks=all`, broker 0 can acknowledge nothing while it is cut off. Once the network heals, the auction sends
      the waiting bids to the real leader, and the log has all {{ kept }}.
    zh: 使用 `acks=all` 后，Broker 0 在失联期间什么都确认不了。网络一恢复，auction 就把等待中的出价发给真正的 Leader，{{ kept }} 次出价全部写入日志。
  change:
    producers: { auction: { settings: { acks: all } } }
  wrong:
    - topics: { bids: { settings: { min.insync.replicas: 3 } } }
    - topics: { bids: { settings: { flush.messages: 1 } } }
    - producers: { auction: { settings: { metadata.max.age.ms: 1000 } } }
    - producers: { auction: { settings: { acks: all, retries: 0 } } }
