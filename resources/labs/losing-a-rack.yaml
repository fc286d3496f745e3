# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: racks
order: 30
title:
  en: Losing a rack
  zh: 失去一个机架
summary:
  en: Three replicas on two racks survive the loss of one rack, and not of the other.
  zh: 三个副本放在两个机架，丢得起这个机架，却丢不起那个。

cluster:
  racks: ['0', '0', '2', '2']
topics:
  orders: { replicas: [[0, 2, 1]], settings: { min.insync.replicas: 2 } }
producers:
  checkout: { settings: { acks: all } }

measures:
  isWhole:
    is: brokers.every(b => b.state == 'running' && !b.fenced) && partition('orders').isr.length == partition('orders').replicas.length
  racks:
    say: { en: Racks of the replicas, zh: 各副本所在的机架 }
    is: partition('orders').replicas.map(id => broker(id).rack)
  ackedWithoutRack2:
    say: { en: Acknowledged while rack 2 was down, zh: 机架 2 故障期间确认的订单 }
  ackedWithoutRack0:
    say: { en: Acknowledged while rack 0 was down, zh: 机架 0 故障期间确认的订单 }
  minInsync:
    say: { en: The topic's min.insync.replicas, zh: 主题的 min.insync.replicas }
    is: topic('orders').minInsyncReplicas
  kept:
    say: { en: Orders in the log, zh: 日志中的订单 }
    is: records('orders').length

intro:
  en: |
    The topic `orders` is spread as well as two racks allow: its replicas are in racks {{ racks }}. It has
    `min.insync.replicas={{ topic('orders').minInsyncReplicas }}`, and **checkout** writes with `acks=all`.

    The team promises to take orders through the loss of either rack, and tests each in turn. The controller stands
    outside both.
  zh: |
    主题 `orders` 已经在两个机架上尽量分散：各副本所在的机架是 {{ racks }}。它的 `min.insync.replicas={{ topic('orders').minInsyncReplicas }}`，**checkout** 用 `acks=all` 写入。

    团队承诺任何一个机架故障都不影响接单，现在逐个演练。控制器不在这两个机架里。

steps:
  - title: { en: Rack 2 fails, zh: 机架 2 故障 }
    say:
      en: Rack `2` loses power, and three orders come in.
      zh: 机架 `2` 断电，此时来了三笔订单。
    show: stage
    speed: 4
    do:
      - rack.act: { action: power-off, rack: '2' }
      - producer.start:
          name: checkout
          stream: { count: 3, recordsPerSecond: 1, value: 'order {{n}}' }
      - wait: 15s
      - remember: { ackedWithoutRack2: producer('checkout').acknowledged }
    check: ackedWithoutRack2 == 3 && partition('orders').isr.sorted() == [0, 1]
    explain:
      en: |
        Once the dead brokers were fenced, the ISR was {{ partition('orders').isr }}, and all {{ ackedWithoutRack2 }}
        orders were acknowledged.
      zh: 宕机的 Broker 被隔离之后，ISR 变为 {{ partition('orders').isr }}，{{ ackedWithoutRack2 }} 笔订单全部得到确认。

  - title: { en: Rack 0 fails, zh: 机架 0 故障 }
    say:
      en: Rack `2` comes back and catches up. Then rack `0` loses power, and three more orders come in.
      zh: 机架 `2` 恢复并追平。接着机架 `0` 断电，又来了三笔订单。
    show: stage
    speed: 4
    predict:
      ask:
        en: A complete replica survives in rack `2`. What happens?
        zh: 机架 `2` 里还有一个完整的副本。会发生什么？
      options:
        - say:
            en: It leads, and orders are taken as before.
            zh: 它成为 Leader，照常接单。
          when: ackedWithoutRack0 == 3
        - say:
            en: It leads, but takes no orders.
            zh: 它成为 Leader，但不接单。
          when: ackedWithoutRack0 == 0 && leader('orders') == 2
        - say:
            en: It cannot lead without a majority of the replicas.
            zh: 没有多数副本，它当不了 Leader。
          when: leader('orders') == -1
    do:
      - rack.act: { action: start, rack: '2' }
      - until: isWhole && producer('checkout').pending == 0
      - remember: { before: producer('checkout').acknowledged }
      - rack.act: { action: power-off, rack: '0' }
      - producer.start:
          name: checkout
          stream: { count: 3, recordsPerSecond: 1, value: 'order {{seq:4}}' }
      - wait: 45s
      - remember: { ackedWithoutRack0: producer('checkout').acknowledged - before }
    check: ackedWithoutRack0 == 0 && partition('orders').isr == [2] && records('orders').length == 3
    explain:
      en: |
        Broker {{ leader('orders') }} leads, and the {{ records('orders').length }} old orders can be read. But an ISR
        of one is under the minimum, so {{ producer('checkout').pending }} new orders are being refused and retried.
      zh: Broker {{ leader('orders') }} 成为 Leader，原有的 {{ records('orders').length }} 笔订单可以读取。但 ISR 只剩一个，低于下限，{{ producer('checkout').pending }} 笔新订单正被反复拒绝、反复重试。

  - title: { en: Rack 0 returns, zh: 机架 0 恢复 }
    say:
      en: |
        Broker 3 is running and empty, but Kafka never replaces a dead replica by itself. Only the rack's return
        helps.
      zh: Broker 3 在线而且空着，但 Kafka 从不自动补上宕机的副本。只能等机架恢复。
    show: replicas
    focus: orders
    do:
      - rack.act: { action: start, rack: '0' }
      - until: isWhole && producer('checkout').pending == 0
      - wait: 1s
    check: records('orders').length == 6 && lost == 0 && !partition('orders').replicas.includes(3)
    explain:
      en: |
        All {{ records('orders').length }} orders are in. Had the outage outlasted `delivery.timeout.ms`, the waiting
        ones would have failed.
      zh: |
        {{ records('orders').length }} 笔订单全部写入。如果故障时间超过 `delivery.timeout.ms`，等待中的那几笔就会失败。

explain:
  en: |
    Three replicas on two racks are always two and one, and the side with two is a single point of failure for writes.

    In production, use three racks, with a replica and a controller in each. If you have only two, keep four replicas,
    and find a third place for the controllers' majority.
  zh: |
    三个副本放在两个机架，必然是二比一，占两个的那一边就是写入的单点。

    在生产环境中，请使用三个机架，每个放一个副本和一个控制器。如果只有两个，就用四副本，并为控制器的多数派另找第三个位置。

goals:
  - say:
      en: Orders are acknowledged while either rack is down
      zh: 任何一个机架故障期间，订单都能得到确认
    check: ackedWithoutRack2 == 3 && ackedWithoutRack0 == 3 && racks.includes('0') && racks.includes('2')
  - say:
      en: An acknowledgement still means at least two copies
      zh: 确认仍然意味着至少有两份副本
    check: minInsync >= 2 && events('batch-appended').every(e => e.batch.acks == -1)
  - say:
      en: Every order is in the log, once
      zh: 每笔订单都在日志中出现一次
    check: lost == 0 && kept == 6 && records('orders').value.unique().length == 6
open: [topics.orders.replicas, cluster.racks]

hints:
  - en: Whichever rack fails, two replicas must be left.
    zh: 无论哪个机架故障，都得剩下两个副本。
  - en: Give broker 3 a replica too, or move a broker to a third rack.
    zh: 给 Broker 3 也放一个副本，或者把一个 Broker 挪到第三个机架。

solution:
  say:
    en: |
      With replicas in racks {{ racks }}, two are left either way, and all {{ acknowledged }} orders are acknowledged
      during the outages. A third rack does the same with three replicas.
    zh: 各副本所在的机架改为 {{ racks }} 后，无论哪边故障都还剩两个，{{ acknowledged }} 笔订单都在故障期间得到了确认。若有第三个机架，三个副本就能做到。
  change:
    topics: { orders: { replicas: [[0, 2, 1, 3]] } }
  others:
    - cluster: { racks: ['0', '1', '2', '2'] }
    - cluster: { racks: ['0', '0', '2', '2', '4'] }
      topics: { orders: { replicas: [[0, 2, 4]] } }
  wrong:
    - topics: { orders: { settings: { min.insync.replicas: 1 } } }
    - topics: { orders: { replicas: [[0, 2, 3]] } }
    - producers: { checkout: { settings: { acks: 1 } } }
