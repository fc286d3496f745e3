# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 20
title:
  en: Returned before it was shipped
  zh: 还没发货，就退货了
summary:
  en: Order holds within a partition, so the key decides what stays in order.
  zh: 顺序只在分区内成立，所以键决定了哪些消息有序。

topics:
  order-events: { partitions: 2 }
producers:
  shop:
consumers:
  tracker-1: { group: tracking, workMs: 50 }
  tracker-2: { group: tracking, workMs: 50 }
locked: [consumers.*.workMs]

choices:
  keyedBy:
    say: { en: The key of each event, zh: 每个事件的键 }
    options:
      kind: { en: 'Its kind, shipment or return', zh: 事件类型：发货或退货 }
      event: { en: Its own unique id, zh: 事件自己的唯一 ID }
      order: { en: Its order's id, zh: 所属订单的 ID }

measures:
  handled:
    is: writes('tracking').value
  ordersReturnedFirst:
    say: { en: Orders returned before they were shipped, zh: 先退货后发货的订单 }
    is: range(1, 7).count(n => handled.indexOf('order ' + n + ' returned') < handled.indexOf('order ' + n + ' shipped'))
  ordersSplit:
    say: { en: Orders split between partitions, zh: 分散在不同分区的订单 }
    is: range(1, 7).count(n => records('order-events').filter(r => r.value.startsWith('order ' + n)).partition.unique().length > 1)
  eventsHandled:
    say: { en: Different events handled, zh: 已处理的不同事件 }
    is: handled.unique().length

intro:
  en: |
    The **shop** writes an event when an order is shipped, and another if it is returned. Two **trackers** share the
    topic's partitions, and show customers the latest status.

    A record's **key** picks its partition: the producer hashes it. The shop uses the kind of event as the key.
  zh: |
    订单发货时，**shop** 写入一个事件；退货时再写一个。两个 **tracker** 分担主题的分区，向顾客展示订单的最新状态。

    消息的**键**决定它进入哪个分区：生产者对键做哈希。shop 用事件类型作为键。

predict:
  ask:
    en: The shop always sends "shipped" before "returned". In which order are they processed?
    zh: shop 总是先发“shipped”，再发“returned”。它们会按什么顺序被处理？
  options:
    - say: { en: 'As sent, since they are in one topic.', zh: 按发送顺序，因为它们在同一个主题里。 }
      when: ordersReturnedFirst == 0
    - say:
        en: The return can come first, with nothing failing.
        zh: 即使没有任何故障，“returned”也可能在前。
      when: ordersReturnedFirst > 0 && producer('shop').retries == 0
    - say: { en: 'As sent, unless a send fails and is retried.', zh: 按发送顺序，除非发送失败后重试。 }
      when: ordersReturnedFirst > 0 && producer('shop').retries > 0
  explain:
    en: Kafka keeps order within a partition, and nowhere else.
    zh: Kafka 只保证分区内的顺序，别的一概不保证。

steps:
  - title: { en: One tracker slows down, zh: 一个 tracker 变慢了 }
    say:
      en: One tracker's machine is busy, and it takes longer over each event.
      zh: 其中一个 tracker 所在的机器很忙，处理每个事件都更慢了。
    show: consumers
    do:
      - consumer.change: { name: tracker-1, workMs: 700 }
      - wait: 1s
    check: consumers.every(c => c.assignment.length == 1)
    explain:
      en: Each tracker has a partition of its own, and neither waits for the other.
      zh: 两个 tracker 各有一个分区，谁也不等谁。

  - title: { en: Six orders go out and come back, zh: 六笔订单发出又退回 }
    say:
      en: The shop sends both events of each order, in the right order. Watch which partition each goes to.
      zh: shop 按正确的顺序发出每笔订单的两个事件。留意它们各自进入哪个分区。
    show: records
    focus: order-events
    speed: 0.25
    do:
      - producer.start:
          name: shop
          stream:
            count: 12
            recordsPerSecond: 10
            key: "=keyedBy == 'kind' ? '{{cycle:shipment|return}}' : keyedBy == 'event' ? 'event-{{n}}' : 'order-{{seq:1|2}}'"
            value: 'order {{seq:1|2}} {{cycle:shipped|returned}}'
      - wait: 1500ms
      - until: producer('shop').acknowledged == 12
    check: ordersSplit == 6
    explain:
      en: The two kinds hash to different partitions, so all {{ ordersSplit }} orders have an event in each.
      zh: 两种事件类型被哈希到不同的分区，于是 {{ ordersSplit }} 笔订单的事件全都分在了两处。

  - title: { en: The trackers catch up, zh: tracker 处理完毕 }
    say:
      en: The trackers write each status to their database, the **sink**. Its newest write is at the top.
      zh: tracker 把每个状态写入自己的数据库，即**下游存储**。最新的写入排在最上面。
    show: consumers
    do:
      - wait: 3s
      - until: processed >= 12
    check: ordersReturnedFirst == 6 && reordered == 0
    explain:
      en: |
        For {{ ordersReturnedFirst }} orders the last word is "shipped", though the parcel is back. The ledger
        reports no reordering: each partition was in perfect order.
      zh: 有 {{ ordersReturnedFirst }} 笔订单最终停在“shipped”，而包裹其实已经退回。账本没有报告乱序：每个分区内部的顺序都完全正确。

explain:
  en: |
    Records that must stay in order have to share a partition, and the way to ask for that is a shared key. Leaving
    the key out is no safer: keyless records change partition from time to time.
  zh: 必须保持顺序的消息得进入同一个分区，办法就是让它们使用同一个键。不设键也不安全：无键消息会不时更换分区。

goals:
  - say: { en: 'Each order is shipped, and then returned', zh: 每笔订单都是先发货、后退货 }
    check: eventsHandled == 12 && ordersReturnedFirst == 0
  - say: { en: That does not depend on which tracker is faster, zh: 这一点不取决于哪个 tracker 更快 }
    check: ordersSplit == 0
  - say: { en: Both trackers still have work, zh: 两个 tracker 仍然都有活干 }
    check: consumers.every(c => c.processed > 0)

hints:
  - en: What do the events that must stay in order have in common?
    zh: 那些必须保持顺序的事件，有什么共同点？

solution:
  say:
    en: |
      Keyed by order, each order's events share a partition. There are more keys than partitions, and that needs no
      custom partitioner: keys simply share. In production, key by the thing whose history matters, such as the
      order, the account or the device.
    zh: 以订单 ID 为键，同一订单的事件就进入同一个分区。键比分区多也不需要自定义分区器，多个键共用一个分区即可。在生产环境中，谁的历史需要有序，就用谁作键，比如订单、账户或设备。
  change:
    choices: { keyedBy: order }
  others:
    - producers:
        shop:
          partitioner: |
            function partition(topic, key, value) {
              return Number(value.split(' ')[1]) % 2;
            }
  wrong:
    - choices: { keyedBy: event }
    - producers: { shop: { settings: { max.in.flight.requests.per.connection: 1 } } }
    - producers: { shop: { partitioner: 'function partition(topic) { return 0; }' } }
