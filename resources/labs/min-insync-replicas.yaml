# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 20
title:
  en: When “all” is one
  zh: 当“全部”只剩一个
summary:
  en: acks=all waits for the ISR, and the ISR can shrink to the leader alone.
  zh: acks=all 等的是 ISR，而 ISR 可以缩到只剩 Leader。

topics:
  payments: { replicas: [[0, 1, 2]], settings: { min.insync.replicas: 1 } }
producers:
  till: { settings: { acks: all } }

measures:
  stored:
    say: { en: Payments in the log, zh: 日志中的付款 }
    is: records('payments').length
  ackedWithOneDown:
    say: { en: Acknowledged with one broker down, zh: 停一个 Broker 时确认的付款 }

intro:
  en: |
    The **ISR** is the set of replicas that are caught up, the leader included. `acks=all` waits for every replica in
    the ISR, not for every replica of the topic.

    The **till** writes payments with `acks=all` to a topic with {{ partition('payments').replicas.length }} replicas.
    Its `min.insync.replicas` is {{ topic('payments').minInsyncReplicas }}.
  zh: |
    **ISR** 是跟得上进度的副本集合，Leader 也在其中。`acks=all` 等的是 ISR 中的每个副本，而不是主题的所有副本。

    **till** 用 `acks=all` 把付款写入一个有 {{ partition('payments').replicas.length }} 个副本的主题，该主题的 `min.insync.replicas` 是 {{ topic('payments').minInsyncReplicas }}。

steps:
  - title: { en: One follower goes, zh: 少了一个 Follower }
    say:
      en: Broker 1 is stopped for an upgrade. The till takes some payments.
      zh: Broker 1 停机升级，till 照常收款。
    show: stage
    do:
      - node.act: { action: stop, nodeId: 1 }
      - until: broker(1).state == 'stopped'
      - producer.start:
          name: till
          stream: { count: 3, recordsPerSecond: 2, value: 'payment {{n}}' }
      - wait: 3s
      - remember: { ackedWithOneDown: producer('till').acknowledged }
    check: partition('payments').isr.sorted() == [0, 2] && ackedWithOneDown == 3
    explain:
      en: |
        The ISR is {{ partition('payments').isr }}. All {{ ackedWithOneDown }} payments were acknowledged without
        broker 1.
      zh: ISR 变为 {{ partition('payments').isr }}。没有 Broker 1，{{ ackedWithOneDown }} 笔付款也都得到了确认。

  - title: { en: The other goes too, zh: 另一个也停了 }
    say:
      en: Someone stops broker 2 before broker 1 is back. More payments come in.
      zh: Broker 1 还没回来，有人又停掉了 Broker 2。付款还在继续。
    show: replicas
    focus: payments
    predict:
      ask:
        en: Only the leader is left. What happens to a write with `acks=all`?
        zh: 只剩下 Leader 了。`acks=all` 的写入会怎样？
      options:
        - say:
            en: It is refused, since a majority of the replicas is down.
            zh: 被拒绝，因为多数副本都不在了。
          when: replica('payments', 0, 0).logEndOffset == 3
        - say:
            en: It is acknowledged, with a single copy.
            zh: 只有一份副本，照样确认。
          when: producer('till').acknowledged == 7
        - say:
            en: It is stored, but not acknowledged until a follower has it.
            zh: 写入日志，但要等 Follower 复制之后才确认。
          when: replica('payments', 0, 0).logEndOffset > 3 && producer('till').acknowledged == 3
    do:
      - node.act: { action: stop, nodeId: 2 }
      - until: broker(2).state == 'stopped'
      - producer.start:
          name: till
          stream: { count: 4, recordsPerSecond: 2, value: 'payment {{seq:4}}' }
      - wait: 3s
    check: partition('payments').isr == [0] && producer('till').acknowledged == 7
    explain:
      en: |
        The ISR is the leader alone, so `acks=all` now means what `acks=1` does. The till has
        {{ producer('till').acknowledged }} acknowledgements, and no error.
      zh: ISR 里只剩 Leader，此时 `acks=all` 与 `acks=1` 没有区别。till 已收到 {{ producer('till').acknowledged }} 个确认，没有任何错误。

  - title: { en: The only copy, zh: 唯一的副本 }
    say:
      en: |
        Broker 0 loses power, and with it all that was not flushed to disk, which is the worst case. Then all three
        brokers start.
      zh: Broker 0 断电，未刷盘的数据全部消失（这是最坏情况）。随后三个 Broker 都重新启动。
    show: ledger
    speed: 4
    do:
      - node.act: { action: power-off, nodeId: 0 }
      - until: broker(0).fenced
      - node.act: { action: start, nodeId: 0 }
      - node.act: { action: start, nodeId: 1 }
      - node.act: { action: start, nodeId: 2 }
      - until: partition('payments').isr.length == 3 && producer('till').pending == 0
      - wait: 1s
    check:
      - lost == 7 && leader('payments') == 0
      - replica('payments', 0, 2).logEndOffset == 0
      - events('leader-elected').filter(e => e.partition.topic == 'payments').at(-1).election == 'last-known'
    explain:
      en: |
        No other replica was known to be complete, so broker 0 leads again as the **last known leader**, although
        unclean election is off. Broker 2 cut its own copies to match. {{ lost }} acknowledged payments are gone.
      zh: 没有别的副本能确定是完整的，于是即使没有开启 unclean 选举，Broker 0 仍以**最后已知 Leader** 的身份再次当选。Broker 2 为了与它一致，连自己的那份也截断了。{{ lost }} 笔已确认的付款就此丢失。

explain:
  en: |
    `min.insync.replicas` is a floor under the size of the ISR, and Kafka's default is 1. It is no quorum: with three
    replicas in sync, `acks=all` waits for all three, whatever the floor.

    In production, use three replicas, `min.insync.replicas=2` and `acks=all` together.
  zh: |
    `min.insync.replicas` 是 ISR 大小的下限，Kafka 的默认值是 1。它不是法定人数：只要三个副本都在 ISR 中，无论下限是多少，`acks=all` 都会等齐三个。

    在生产环境中，三副本、`min.insync.replicas=2` 和 `acks=all` 要一起用。

goals:
  - say:
      en: Every payment is in the log once, and none is lost
      zh: 每笔付款都在日志中出现一次，一笔不丢
    check: lost == 0 && stored == 7 && records('payments').value.unique().length == 7
  - say:
      en: Payments are still acknowledged while one broker is down
      zh: 只停一个 Broker 时，付款仍能得到确认
    check: ackedWithOneDown == 3

hints:
  - en: A refused write can be retried. A false acknowledgement cannot be taken back.
    zh: 被拒绝的写入还能重试，错误的确认却收不回来。
  - en: Raise the topic's `min.insync.replicas`, but leave room for one broker to be down.
    zh: 调高主题的 `min.insync.replicas`，但要给一个 Broker 停机留出余地。

solution:
  say:
    en: |
      With a floor of 2, the lone leader answers `NOT_ENOUGH_REPLICAS` and stores nothing. The till retries until the
      followers are back, and all {{ stored }} payments are kept.
    zh: 下限设为 2 后，孤身一人的 Leader 会返回 `NOT_ENOUGH_REPLICAS`，什么也不写。till 一直重试到 Follower 回来，{{ stored }} 笔付款全部保住。
  change:
    topics: { payments: { settings: { min.insync.replicas: 2 } } }
  others:
    - topics: { payments: { settings: { flush.messages: 1 } } }
  wrong:
    - topics: { payments: { settings: { min.insync.replicas: 3 } } }
    - topics: { payments: { settings: { min.insync.replicas: 2 } } }
      producers: { till: { settings: { acks: 1 } } }
    - topics: { payments: { settings: { min.insync.replicas: 2 } } }
      producers: { till: { settings: { retries: 0 } } }
