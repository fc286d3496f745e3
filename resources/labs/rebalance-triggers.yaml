# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: consuming
order: 30
title:
  en: What sets off a rebalance
  zh: 什么会触发再平衡
summary:
  en: Members, subscriptions and partition counts do. A new partition leader does not.
  zh: 成员、订阅和分区数的变化都会，分区换 Leader 则不会。

topics:
  orders: { replicas: [[0, 1, 2], [1, 2, 0]] }
  returns: { replicas: [[2, 0, 1]] }
consumers:
  clerk-1: { group: desk, settings: &fresh { metadata.max.age.ms: 20000 } }
  clerk-2: { group: desk, settings: *fresh, stopped: true }

measures:
  rebalances:
    say: { en: Rebalances, zh: 再平衡次数 }
    is: group('desk').rebalances.count
  owned:
    say: { en: Partitions with an owner, zh: 有主人的分区 }
    is: consumers.sum(c => c.assignment.length)
  isSettled:
    is: group('desk').state == 'Stable' && group('desk').members.length == 2 && consumers.every(c => c.state == 'running')

intro:
  en: |
    A **rebalance** deals a group's partitions out again, and starts a new **generation**. One of the brokers, the
    group's **coordinator**, runs it. ZooKeeper did that long ago, and has no part in Kafka today.

    The group **desk** has one member, which reads all {{ owned }} partitions of `orders`.
  zh: |
    **再平衡**会重新分配消费者组的分区，并开启新的一**代**（generation）。主持它的是某个 Broker，称为该组的**协调器**。很久以前这件事靠 ZooKeeper，如今 Kafka 已不再使用它。

    消费者组 **desk** 只有一个成员，`orders` 的 {{ owned }} 个分区都归它读。

steps:
  - title: { en: The members change, zh: 成员变了 }
    say:
      en: A second clerk joins. The first hears of it in the answer to its next heartbeat.
      zh: 第二个消费者加入。第一个要到下一次心跳的响应里才得知此事。
    show: groups
    focus: desk
    do:
      - remember: { before: rebalances }
      - consumer.start: clerk-2
      - until: isSettled && owned == 2
    check:
      - rebalances == before + 1 && group('desk').rebalances.lastTrigger == 'joined'
      - consumers.every(c => c.assignment.length == 1)
    explain:
      en: |
        In generation {{ group('desk').generation }}, each has one partition. A member that leaves or dies sets one
        off too.
      zh: 到了第 {{ group('desk').generation }} 代，两人各有一个分区。成员离开或宕机同样会触发再平衡。

  - title: { en: A partition changes leader, zh: 分区换了 Leader }
    say:
      en: Partition 0 of `orders` is moved off broker 0, which has led it so far.
      zh: 把 `orders` 的分区 0 从一直担任其 Leader 的 Broker 0 上迁走。
    show: stage
    predict:
      ask: { en: How many rebalances does that cause?, zh: 这会引起几次再平衡？ }
      number: rebalances - before
    do:
      - remember: { before: rebalances }
      - topic.reassign: { topic: orders, partition: 0, replicas: [1, 2] }
      - until: leader('orders', 0) == 1
      - wait: 5s
    check: rebalances == before && isSettled
    explain:
      en: |
        Broker {{ leader('orders', 0) }} leads now, and the group is still in generation
        {{ group('desk').generation }}. Which broker serves a partition has nothing to do with which member owns it.
      zh: 现在 Leader 是 Broker {{ leader('orders', 0) }}，消费者组仍停留在第 {{ group('desk').generation }} 代。分区由哪个 Broker 提供服务，与它归哪个成员毫无关系。

  - title: { en: The subscription changes, zh: 订阅变了 }
    say:
      en: The second clerk is restarted with a subscription to `returns` as well.
      zh: 第二个消费者重启，多订阅了一个 `returns`。
    show: groups
    focus: desk
    do:
      - consumer.change: { name: clerk-2, topics: [orders, returns] }
      - until: isSettled && owned == 3
    check: rebalances > before && consumer('clerk-2').assignment.topic.includes('returns')
    explain:
      en: |
        The group now shares {{ owned }} partitions. Here the new subscription came with a restart, so the coordinator
        saw a member leave and join. Calling `subscribe()` with other topics in a running consumer starts a rebalance
        too.
      zh: 现在消费者组要分的是 {{ owned }} 个分区。这里的新订阅伴随着一次重启，所以协调器看到的是成员离开又加入。在运行中的消费者里用不同的主题调用 `subscribe()`，同样会触发再平衡。

  - title: { en: The partition count changes, zh: 分区数变了 }
    say:
      en: The topic `orders` gets two more partitions. Nobody tells the consumers.
      zh: 主题 `orders` 增加两个分区。没有人通知消费者。
    show: groups
    focus: desk
    speed: 4
    do:
      - remember: { before: rebalances, grownAtMs: now }
      - topic.add-partitions: { topic: orders, partitions: 4 }
      - until: isSettled && owned == 5
      - remember: { waitedMs: now - grownAtMs }
    check: rebalances == before + 1 && waitedMs > 5000 && waitedMs < 25000
    explain:
      en: |
        The new partitions had no reader for {{ round(waitedMs / 1000) }} seconds, until the group next refreshed its
        metadata. This lab shortens `metadata.max.age.ms`. Kafka's default is five minutes.
      zh: 新分区有 {{ round(waitedMs / 1000) }} 秒无人读取，直到消费者组再次刷新元数据。本实验调短了 `metadata.max.age.ms`，Kafka 的默认值是五分钟。

explain:
  en: |
    Three things set off a rebalance: a change of members, of subscriptions, or of a subscribed topic's partition
    count.

    In production, most rebalances are of the first kind, and come from deployments and from members that time out.
    Watch how often they happen. The next labs show what each one costs.
  zh: |
    触发再平衡的有三件事：成员变化、订阅变化、所订阅主题的分区数变化。

    生产环境中的再平衡大多属于第一种，来自发布上线和成员超时。请监控它的频率。接下来的实验会展示每一次再平衡的代价。
