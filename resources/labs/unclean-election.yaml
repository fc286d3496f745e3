# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 40
title:
  en: An unclean election
  zh: 一次 unclean 选举
summary:
  en: A stale replica is allowed to lead, and history is rewritten.
  zh: 落后的副本获准成为 Leader，历史被改写了。

topics:
  orders:
    replicas: [[0, 1]]
    settings: { min.insync.replicas: 1, unclean.leader.election.enable: true }
producers:
  checkout:
consumers:
  shipping:

measures:
  kept:
    say: { en: Orders in the log, zh: 日志中的订单 }
    is: records('orders').length
  distinct:
    say: { en: Different orders in the log, zh: 日志中不同的订单 }
    is: records('orders').value.unique().length

intro:
  en: |
    After one long outage, somebody set `unclean.leader.election.enable=true` on `orders`, and it stayed that way. It
    lets a replica outside the ISR lead when no better one is alive.

    The topic has two replicas and `min.insync.replicas={{ topic('orders').minInsyncReplicas }}`. **Checkout** writes
    with `acks=all`, and **shipping** reads.
  zh: |
    某次长时间故障之后，有人给 `orders` 设置了 `unclean.leader.election.enable=true`，从此再没改回来。它允许 ISR 之外的副本在别无选择时成为 Leader。

    这个主题有两个副本，`min.insync.replicas={{ topic('orders').minInsyncReplicas }}`。**checkout** 用 `acks=all` 写入，**shipping** 负责读取。

predict:
  ask:
    en: |
      A stale replica leads for a while. Then the old leader returns, with orders that only it has. What happens to
      them?
    zh: 落后的副本当了一阵 Leader，随后旧 Leader 带着只有它才有的订单回来了。这些订单会怎样？
  options:
    - say:
        en: They are deleted, although they were acknowledged and read.
        zh: 它们会被删除，哪怕已经确认、已经被读过。
      when: lost == 3 && rows('shipping').value.includes('order 5')
    - say: { en: The two logs are merged., zh: 两份日志会合并。 }
      when: kept == 7
    - say:
        en: The longer log wins, so they are kept.
        zh: 较长的日志胜出，所以它们会保留。
      when: kept < 7 && records('orders').value.includes('order 5')

steps:
  - title: { en: The follower misses some orders, zh: Follower 错过了几笔订单 }
    say:
      en: Two orders reach both replicas. Then broker 1 is stopped, and three more come in.
      zh: 两笔订单写入了两个副本。随后 Broker 1 停机，又来了三笔。
    show: replicas
    focus: orders
    do:
      - producer.start:
          name: checkout
          stream: { count: 2, recordsPerSecond: 2, value: 'order {{n}}' }
      - until: processed == 2
      - node.act: { action: stop, nodeId: 1 }
      - until: broker(1).state == 'stopped'
      - producer.start:
          name: checkout
          stream: { count: 3, recordsPerSecond: 2, value: 'order {{seq:3}}' }
      - wait: 3s
    check: acknowledged == 5 && processed == 5 && partition('orders').logs.logEndOffset == [5, 2]
    explain:
      en: |
        {{ acknowledged }} orders are acknowledged and shipped. Broker 1 has
        {{ replica('orders', 0, 1).logEndOffset }} of them.
      zh: |
        {{ acknowledged }} 笔订单已确认并发货，Broker 1 只有其中 {{ replica('orders', 0, 1).logEndOffset }} 笔。

  - title: { en: The wrong one is back first, zh: 先回来的偏偏是它 }
    say:
      en: Broker 0 is killed, and broker 1 starts.
      zh: Broker 0 被强制终止，Broker 1 启动。
    show: stage
    speed: 4
    do:
      - node.act: { action: kill, nodeId: 0 }
      - until: broker(0).fenced
      - node.act: { action: start, nodeId: 1 }
      - wait: 3s
    check:
      - leader('orders') == 1 && lost == 3
      - events('leader-elected').filter(e => e.partition.topic == 'orders').at(-1).election == 'unclean'
    explain:
      en: |
        Broker 1 leads, and its log is now the truth. The partition is available, without {{ lost }} acknowledged
        orders.
      zh: Broker 1 成为 Leader，从此以它的日志为准。分区恢复可用，却少了 {{ lost }} 笔已确认的订单。

  - title: { en: Offsets are used again, zh: 偏移量被重复使用 }
    say:
      en: Two new orders come in. Look at the offsets that they get.
      zh: 又来了两笔新订单。看看它们得到的偏移量。
    show: consumers
    focus: shipping
    do:
      - producer.start:
          name: checkout
          stream: { count: 2, recordsPerSecond: 2, value: 'order {{seq:6}}' }
      - wait: 4s
    check: "rows('shipping').where({ offset: 2 }).value == ['order 3', 'order 6']"
    explain:
      en: |
        Shipping noticed that the log was cut, and went back. It has now seen two records at offset 2:
        {{ rows('shipping').where({ offset: 2 }).value }}.
      zh: |
        shipping 发现日志被截断，于是退了回去。它在偏移量 2 上先后见到了两条消息：{{ rows('shipping').where({ offset: 2 }).value }}。

  - title: { en: The old leader returns, zh: 旧 Leader 归来 }
    say:
      en: Broker 0 starts again, with the missing orders intact.
      zh: Broker 0 重新启动，丢失的那些订单在它那里完好无损。
    show: ledger
    do:
      - node.act: { action: start, nodeId: 0 }
      - until: partition('orders').isr.length == 2 && producer('checkout').pending == 0
      - wait: 2s
    check: records('orders', 0, 0).value == ['order 1', 'order 2', 'order 6', 'order 7']
    explain:
      en: It cut them to follow broker 1. The log holds {{ kept }} of {{ acknowledged }} acknowledged orders.
      zh: 为了跟随 Broker 1，它把这些订单截断了。已确认的订单有 {{ acknowledged }} 笔，日志里只剩 {{ kept }} 笔。

explain:
  en: |
    Unclean election buys availability with acknowledged records, and `acks=all` is no defence. It has been off by
    default since Kafka 0.11.

    In production, leave it off. If a broker is really gone for good, make the choice for that one partition, with
    `kafka-leader-election.sh --election-type unclean`.
  zh: |
    unclean 选举是拿已确认的消息去换可用性，`acks=all` 也挡不住。从 Kafka 0.11 起它就默认关闭。

    在生产环境中请保持关闭。如果某个 Broker 确实回不来了，再用 `kafka-leader-election.sh --election-type unclean` 只对那个分区做决定。

goals:
  - say: { en: No acknowledged order is lost, zh: 已确认的订单一笔不丢 }
    check: lost == 0
  - say:
      en: Every order ends up in the log, once
      zh: 每笔订单最终都在日志中出现一次
    check: kept == 7 && distinct == 7
locked: [producers.checkout.settings.linger.ms]

hints:
  - en: Either the stale replica must not lead, or it must not be missing anything that was acknowledged.
    zh: 要么不让落后的副本当 Leader，要么不让它缺少任何已确认的消息。
  - en: Look at the topic's two settings.
    zh: 看看主题的那两个设置。

solution:
  say:
    en: |
      With unclean election off, the partition is offline until broker 0 is back. Checkout waits, and all {{ kept }}
      orders are kept. `min.insync.replicas=2` cures it from the other side: nothing is acknowledged while broker 1 is
      away.
    zh: 关闭 unclean 选举后，分区会一直离线到 Broker 0 回来。checkout 等了一阵，{{ kept }} 笔订单全部保住。`min.insync.replicas=2` 则从另一头解决问题：Broker 1 缺席期间不确认任何消息。
  change:
    topics: { orders: { settings: { unclean.leader.election.enable: false } } }
  others:
    - topics: { orders: { settings: { min.insync.replicas: 2 } } }
  wrong:
    - topics: { orders: { settings: { flush.messages: 1 } } }
    - producers: { checkout: { settings: { acks: all, enable.idempotence: true } } }
