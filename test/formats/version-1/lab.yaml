format: 1
kind: incident
track: producing
order: 90
title:
  en: Acknowledged, then lost
  zh: 已经确认，却丢了
summary:
  en: With acks=1, a leader that dies takes acknowledged orders with it.
  zh: 使用 acks=1 时，Leader 一宕机，已确认的订单就跟着消失。

topics:
  orders: { replicas: [[0, 1, 2]] }
producers:
  checkout: { settings: { acks: 1 } }
consumers:
  shipping:

measures:
  shipped:
    say: { en: Orders shipped, zh: 已发货的订单 }
    is: rows('shipping').value.unique().length

intro:
  en: |
    A shop's **checkout** writes each order to the topic `orders`, and **shipping** reads them. The topic has a copy
    on each of {{ brokers.length }} brokers, and broker {{ leader('orders') }} leads.

    Checkout uses `acks=1`: it tells the customer "order placed" as soon as the leader has the record.
  zh: |
    一家商店的 **checkout** 把每笔订单写入主题 `orders`，**shipping** 负责读取。这个主题在 {{ brokers.length }} 个 Broker 上各有一个副本，Leader 是 Broker {{ leader('orders') }}。

    checkout 使用 `acks=1`：只要 Leader 收到消息，它就告诉顾客“下单成功”。

predict:
  ask:
    en: The leader acknowledges some orders, and dies before its followers have copied them. What becomes of them?
    zh: Leader 确认了几笔订单，却在 Follower 复制之前宕机。这些订单会怎样？
  options:
    - say: { en: Checkout sends them again to the new leader., zh: checkout 会把它们重发给新的 Leader。 }
      when: producer('checkout').retries > 0 && lost == 0
    - say: { en: They come back when the old leader restarts., zh: 旧 Leader 重启后，它们就会回来。 }
      when: producer('checkout').retries == 0 && lost == 0
    - say: { en: 'They are gone for good, and nobody gets an error.', zh: 它们永久丢失，而且没有人收到错误。 }
      when: lost > 0 && producer('checkout').failed == 0
  explain:
    en: A producer retries only what was not acknowledged, and a broker that returns must match the new leader's log.
    zh: 生产者只重试没有得到确认的消息；而重新上线的 Broker 必须与新 Leader 的日志保持一致。

steps:
  - title: { en: An ordinary day, zh: 平常的一天 }
    say:
      en: Checkout sends a few orders. Watch the followers fetch each one from the leader.
      zh: checkout 发送几笔订单。留意 Follower 如何从 Leader 拉取每一条消息。
    show: stage
    do:
      - producer.start:
          name: checkout
          stream: { count: 3, recordsPerSecond: 2, value: 'order {{n}}' }
      - until: shipped == 3
    check: partition('orders').logs.logEndOffset == [3, 3, 3]
    explain:
      en: Every broker holds all {{ shipped }} orders, and shipping has read them.
      zh: 每个 Broker 都有这 {{ shipped }} 笔订单，shipping 也已读到。

  - title: { en: The followers fall behind, zh: Follower 落后了 }
    say:
      en: Both followers stop fetching for a moment, as on a busy network. More orders come in.
      zh: 两个 Follower 暂时停止拉取，就像网络拥堵时那样。新的订单还在到来。
    show: stage
    do:
      - net.stall: 1
      - net.stall: 2
      - producer.start:
          name: checkout
          stream: { count: 5, recordsPerSecond: 4, value: 'order {{seq:4}}' }
      - until: producer('checkout').sent == 8 && replica('orders', 0, 0).logEndOffset > 3
      - wait: 500ms
    check:
      - producer('checkout').acknowledged == 8
      - partition('orders').logs.logEndOffset == [8, 3, 3]
    explain:
      en: |
        Checkout has had {{ producer('checkout').acknowledged }} orders acknowledged, but the followers hold only
        {{ replica('orders', 0, 1).logEndOffset }}. The others exist on broker 0 alone.
      zh: |
        checkout 已有 {{ producer('checkout').acknowledged }} 笔订单得到确认，但 Follower 只有 {{ replica('orders', 0, 1).logEndOffset }} 笔。其余的只存在于 Broker 0 上。

  - title: { en: The leader dies, zh: Leader 宕机 }
    say:
      en: Broker 0 is killed. Once its heartbeats have been missed for long enough, the controller picks a new leader.
      zh: Broker 0 被强制终止。心跳中断足够久之后，控制器会选出新的 Leader。
    show: stage
    speed: 4
    do:
      - node.act: { action: kill, nodeId: 0 }
      - net.heal
      - until: leader('orders') > 0
      - wait: 1s
    check: lost == 5
    explain:
      en: |
        Broker {{ leader('orders') }} leads now. It was still in the ISR, so the election was a clean one, yet its log
        lacks {{ lost }} acknowledged orders.
      zh: |
        现在 Leader 是 Broker {{ leader('orders') }}。它仍在 ISR 中，所以这是一次正常选举，但它的日志里少了 {{ lost }} 笔已确认的订单。

  - title: { en: The old leader returns, zh: 旧 Leader 归来 }
    say:
      en: Broker 0 starts again, with all the orders still on its disk.
      zh: Broker 0 重新启动，它的磁盘上还留着全部订单。
    show: ledger
    do:
      - node.act: { action: start, nodeId: 0 }
      - until: partition('orders').isr.length == 3 && producer('checkout').pending == 0
      - wait: 2s
    check:
      - records('orders', 0, 0).value == ['order 1', 'order 2', 'order 3']
      - shipped == 3 && lost == 5
    explain:
      en: To follow the new leader, broker 0 cut the last copy of those {{ lost }} orders from its log.
      zh: 为了跟随新的 Leader，Broker 0 从日志中截断了这 {{ lost }} 笔订单的最后一份副本。

explain:
  en: |
    {{ producer('checkout').acknowledged }} customers were told that their order was placed, and {{ shipped }} orders
    were shipped. Having three replicas did not help: with `acks=1`, an acknowledgement speaks for one of them.
  zh: |
    {{ producer('checkout').acknowledged }} 位顾客被告知下单成功，实际只有 {{ shipped }} 笔订单发了货。三个副本也无济于事：`acks=1` 的确认只代表其中一个副本。

goals:
  - say: { en: No acknowledged order is lost, zh: 已确认的订单一笔不丢 }
    check: lost == 0
  - say: { en: Every order is shipped, zh: 每笔订单都发了货 }
    check: shipped == producer('checkout').sent

hints:
  - en: Who decides when an order counts as placed, and what does it wait for?
    zh: 由谁决定一笔订单算是下单成功？它在等什么？
  - en: Look at the producer's `acks` setting.
    zh: 看看生产者的 `acks` 设置。

solution:
  say:
    en: |
      With `acks=all` the leader answers only once every replica in the ISR has the record. The last orders were never
      acknowledged by broker 0, so checkout sent them to the new leader, and all {{ shipped }} were shipped.
      In production, pair it with three replicas and `min.insync.replicas=2`, so that "all" never means the leader alone.
    zh: |
      使用 `acks=all` 时，Leader 要等 ISR 中的每个副本都收到消息才会应答。Broker 0 从未确认最后那几笔订单，于是 checkout 把它们重发给新的 Leader，{{ shipped }} 笔订单全部发货。在生产环境中，请搭配三个副本和 `min.insync.replicas=2`，这样“all”就不会只剩 Leader 一个。
  change:
    producers: { checkout: { settings: { acks: all } } }
  wrong:
    - topics: { orders: { settings: { min.insync.replicas: 3 } } }
    - topics: { orders: { settings: { flush.messages: 1 } } }
