# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: racks
order: 90
title: { en: Mirroring and failover, zh: 镜像与故障切换 }
summary:
  en: A standby cluster takes over. Some orders are billed twice, and some are not there.
  zh: 备用集群接手之后，有的订单被计费两次，有的根本不在。

topics:
  orders: { replicas: [[0, 1, 2]] }
producers:
  shop:
consumers:
  billing: { commit: after-work }
standby:
  topics:
    primary.orders: { replicas: [[0, 1, 2]] }
  consumers:
    billing: { commit: after-work, stopped: true }

choices:
  syncs:
    say: { en: How often the mirror pairs offsets, zh: 镜像多久记录一对偏移量 }
    options:
      sparse: { en: Every 100 records (offset.lag.max=100), zh: 每 100 条消息一次（offset.lag.max=100） }
      dense: { en: At every record (offset.lag.max=0), zh: 每条消息一次（offset.lag.max=0） }

measures:
  twice:
    say: { en: Orders billed twice, zh: 被计费两次的订单 }
    is: standby(rows('billing')).count((row) => row.offset < processed)
  missing:
    say: { en: Orders missing on the standby, zh: 备用集群上缺少的订单 }
    is: producer('shop').acknowledged - standby(partition('primary.orders').highWatermark)
  billedOnce:
    say: { en: Different orders billed, zh: 已计费的不同订单 }
    is: processed + standby(processed) - twice

intro:
  en: |
    This lab has two clusters. The **shop** writes orders to the primary, where **billing** reads them. A mirror copies
    `orders` to the standby as `primary.orders`, and moves billing's offsets there too, in case the primary is lost.
  zh: |
    本实验有两个集群。**shop** 把订单写入主集群，**billing** 在那里读取。镜像把 `orders` 复制到备用集群，命名为 `primary.orders`，并把 billing 的偏移量也同步过去，以防主集群丢失。

predict:
  ask:
    en: Billing has committed offset 60 when the primary is lost. Where does it go on, on the standby?
    zh: 主集群丢失时，billing 已提交到偏移量 60。它在备用集群上会从哪里继续？
  options:
    - { say: { en: At 60., zh: 从 60 继续。 }, when: resumed == 60 }
    - { say: { en: Well before 60., zh: 远在 60 之前。 }, when: resumed < 60 }
    - { say: { en: After 60., zh: 在 60 之后。 }, when: resumed > 60 }

steps:
  - title: { en: Business as usual, zh: 一切如常 }
    say:
      en: The mirror starts. The shop writes 60 orders, and billing handles them all.
      zh: 镜像启动。shop 写入 60 个订单，billing 全部处理完毕。
    show: stage
    do:
      - mirror.start: { syncGroups: true }
        if: syncs == 'sparse'
      - mirror.start: { syncGroups: true, offsetLagMax: 0 }
        if: syncs == 'dense'
      - producer.start: { name: shop, stream: { count: 60, recordsPerSecond: 30, key: 'order-{{n}}' } }
      - until: committed('billing', 'orders') == 60
    check: processed == 60
    explain:
      en: The mirror is one more client. It fetches from the primary and produces to the standby, and nobody waits for it.
      zh: 镜像只是又一个客户端：它从主集群拉取，向备用集群生产，没有谁会等它。

  - title: { en: What the standby has, zh: 备用集群上有什么 }
    on: standby
    say:
      en: Billing stops for a deployment, and 30 more orders come in. This step shows the **standby**.
      zh: billing 因发布而停止，又来了 30 个订单。这一步显示的是**备用集群**。
    show: records
    focus: primary.orders
    speed: 4
    do:
      - { consumer.stop: billing, on: primary }
      - producer.start: { name: shop, stream: { count: 30, recordsPerSecond: 30, key: 'later-{{n}}' } }
        on: primary
      - until: standby(partition('primary.orders').highWatermark) == 90
      - until: mirror.checkpoints[0].sourceOffset == 60 && mirror.checkpoints[0].state == 'committed'
      - remember: { resumed: "standby(committed('billing', 'primary.orders'))" }
    check: standby(records('primary.orders')).key == records('orders').key
    explain:
      en: |
        The standby has all 90 orders. Offsets need not agree between clusters, so the mirror translates a commit by the
        nearest pair of offsets that it has noted. Billing's 60 became **{{ resumed }}**.
      zh: |
        备用集群已有全部 90 个订单。两个集群的偏移量未必一致，所以镜像用它记下的最近一对偏移量来换算提交位置。billing 的 60 被换算成了 **{{ resumed }}**。

  - title: { en: The primary is lost, zh: 主集群丢失 }
    say:
      en: Back on the primary, the mirror crashes. The shop writes 10 more orders, and then every rack loses power.
      zh: 回到主集群：镜像崩溃了。shop 又写入 10 个订单，随后所有机架断电。
    show: stage
    do:
      - mirror.crash
      - producer.start: { name: shop, stream: { count: 10, recordsPerSecond: 30, key: 'last-{{n}}' } }
      - until: producer('shop').acknowledged == 100
      - rack.act: { action: power-off, rack: a }
      - rack.act: { action: power-off, rack: b }
      - rack.act: { action: power-off, rack: c }
      - wait: 1s
    check: missing == 10
    explain:
      en: '`acks=all` speaks for one cluster only. {{ missing }} acknowledged orders never reached the standby.'
      zh: '`acks=all` 只对一个集群作保证。{{ missing }} 个已确认的订单没有到达备用集群。'

  - title: { en: Failing over, zh: 故障切换 }
    on: standby
    say:
      en: Billing starts on the **standby**, from its translated offset.
      zh: billing 在**备用集群**上启动，从换算后的偏移量开始。
    show: consumers
    speed: 4
    do:
      - consumer.start: billing
      - until: standby(committed('billing', 'primary.orders')) == 90
    check: twice == 60 - resumed
    explain:
      en: |
        It went on at {{ resumed }}, so {{ twice }} orders were billed a second time. The standby's sink counts no
        repeats, since it never saw the first bills.
      zh: 它从 {{ resumed }} 继续，因此有 {{ twice }} 个订单被再次计费。备用集群的下游存储没见过第一次的账单，所以没有统计出重复。

explain:
  en: |
    The mirror knows where a record went only at its pairs. For a commit past a pair, it takes the offset just after that
    pair, and never adds the distance: markers, aborted records and compaction leave gaps, so adding could skip records.
    A failover therefore repeats work. It also loses whatever the mirror had not copied, and no setting prevents that:
    watch the mirror's lag.
  zh: |
    镜像只在记下的偏移量对上确切知道消息的去向。对于越过某一对的提交位置，它取紧随那一对之后的偏移量，而不会加上两者的距离：事务标记、已中止的消息和压实都会留下空洞，加上距离就可能跳过消息。所以故障切换会重复处理。镜像尚未复制的消息也会丢失，任何配置都无法避免：请监控镜像的积压。

goals:
  - say: { en: No order is billed twice, zh: 没有订单被计费两次 }
    check: twice == 0
  - say: { en: Every mirrored order is billed, zh: 每个已镜像的订单都被计费 }
    check: billedOnce == 90

hints:
  - en: The first record made the only pair. What would give the mirror one nearer to 60?
    zh: 只有第一条消息留下了一对偏移量。怎样才能让镜像有一对更靠近 60 的？

solution:
  say:
    en: With `offset.lag.max=0` every record makes a pair, so 60 becomes 60. The orders that were never mirrored are still missing.
    zh: 设置 `offset.lag.max=0` 后，每条消息都留下一对偏移量，60 就换算为 60。从未被镜像的订单仍然缺失。
  change:
    choices: { syncs: dense }
