# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: consuming
order: 130
title:
  en: Where offsets are kept
  zh: 偏移量存在哪里
summary:
  en: A commit is a record in __consumer_offsets, and survives its broker like any other.
  zh: 一次提交就是 __consumer_offsets 里的一条消息，和别的消息一样不怕 Broker 宕机。

cluster:
  settings: { offsets.topic.num.partitions: 50 }
topics:
  orders: { replicas: [[0, 1, 2]] }
producers:
  shop:
consumers:
  reader: { group: test01, commit: after-work }

measures:
  home:
    is: partition('__consumer_offsets', 31)
  used:
    is: topic('__consumer_offsets').partitions.filter(p => p.highWatermark > 0).partition

intro:
  en: |
    Older tutorials look for a group's offsets in ZooKeeper. They are in a compacted topic, `__consumer_offsets`,
    which has {{ topic('__consumer_offsets').partitions.length }} partitions.

    The Java `hashCode` of the group's id, modulo that count, picks one. For the group `test01` it is partition
    {{ used.at(0) }}, and whichever broker leads it is the group's **coordinator**.
  zh: |
    老教程会去 ZooKeeper 里找消费者组的偏移量。其实它们在一个压实的主题 `__consumer_offsets` 里，该主题有 {{ topic('__consumer_offsets').partitions.length }} 个分区。

    用消费者组 ID 的 Java `hashCode` 对分区数取模，就选定了其中一个。消费者组 `test01` 对应分区 {{ used.at(0) }}，该分区的 Leader 就是这个组的**协调器**。

steps:
  - title: { en: A commit is a record, zh: 提交就是一条消息 }
    say:
      en: The reader processes three orders as they come, and commits after each.
      zh: reader 逐条处理三笔订单，每处理一笔提交一次。
    show: records
    focus: __consumer_offsets
    predict:
      ask:
        en: The orders have offsets 0, 1 and 2. What is the committed offset afterwards?
        zh: 这些订单的偏移量是 0、1、2。处理完之后，已提交偏移量是多少？
      number: committed('test01', 'orders')
      explain:
        en: A commit names the next offset to read, and not the last one read.
        zh: 提交的是下一条要读的偏移量，而不是最后读到的那一条。
    do:
      - remember: { endBefore: home.highWatermark }
      - producer.start:
          name: shop
          stream: { count: 3, recordsPerSecond: 1, value: 'order {{n}}' }
      - wait: 3s
    check:
      - used == [31] && home.highWatermark - endBefore == 3 && committed('test01', 'orders') == 3
      - group('test01').coordinatorId == home.leader
    explain:
      en: |
        Partition {{ home.partition }} grew by {{ home.highWatermark - endBefore }} records. Each has the group, topic
        and partition as its key, so compaction will keep just the newest.
      zh: 分区 {{ home.partition }} 多了 {{ home.highWatermark - endBefore }} 条消息。它们的键都是“消费者组、主题、分区”，所以压实之后只会留下最新的一条。

  - title: { en: Ask the tool, zh: 用工具查一查 }
    say: { en: This is how you look it up on a real cluster., zh: 在真实集群上是这样查的。 }
    show: terminal
    do:
      - terminal.run: kafka-consumer-groups.sh --bootstrap-server localhost:9092 --describe --group test01
    check: terminal.exitCode == 0 && terminal.output.includes('CURRENT-OFFSET') && terminal.output.includes('orders')
    explain:
      en: |
        `CURRENT-OFFSET` is the commit. The tool got it from the coordinator, broker
        {{ group('test01').coordinatorId }}.
      zh: |
        `CURRENT-OFFSET` 就是已提交偏移量，工具是从协调器 Broker {{ group('test01').coordinatorId }} 那里查到的。

  - title: { en: The coordinator dies, zh: 协调器宕机 }
    say:
      en: The reader is stopped, and then its coordinator, broker {{ group('test01').coordinatorId }}, is killed.
      zh: 先停掉 reader，再强制终止它的协调器 Broker {{ group('test01').coordinatorId }}。
    show: stage
    speed: 4
    predict:
      ask: { en: What becomes of the group's offset?, zh: 消费者组的偏移量会怎样？ }
      options:
        - say:
            en: Another broker has it, and takes over.
            zh: 另一个 Broker 也有，并接替协调器。
          when: home.leader >= 0 && committed('test01', 'orders') == 3
        - say:
            en: It is out of reach until that broker is back.
            zh: 在那个 Broker 回来之前都查不到。
          when: home.leader == -1
        - say:
            en: It is gone, and `auto.offset.reset` decides.
            zh: 丢了，只能由 `auto.offset.reset` 决定。
          when: home.leader >= 0 && committed('test01', 'orders') == null
    do:
      - consumer.stop: reader
      - remember: { old: home.leader }
      - node.act: { action: kill, nodeId: =old }
      - wait: 10s
    check: home.leader != old && group('test01').coordinatorId == home.leader
    explain:
      en: |
        Broker {{ home.leader }} now leads partition {{ home.partition }}. It read its own copy, found offset
        {{ committed('test01', 'orders') }} there, and is the coordinator.
      zh: 现在分区 {{ home.partition }} 的 Leader 是 Broker {{ home.leader }}。它读取自己的副本，从中得到偏移量 {{ committed('test01', 'orders') }}，成为新的协调器。

  - title: { en: Reading goes on, zh: 继续消费 }
    say:
      en: One more order comes in, and the reader starts again.
      zh: 又来了一笔订单，reader 重新启动。
    show: consumers
    focus: reader
    do:
      - producer.send: { name: shop, record: { value: order 4 } }
      - consumer.start: reader
      - wait: 3s
    check: rows('test01').offset == [0, 1, 2, 3]
    explain:
      en: It has processed offsets {{ rows('test01').offset }}, each once.
      zh: 它处理过的偏移量是 {{ rows('test01').offset }}，每条一次。

explain:
  en: |
    Offsets are exactly as safe as the topic that holds them.

    In production, check that `__consumer_offsets` has three replicas: Kafka's sample configuration gives it one. And
    remember that a group's offsets expire once it has been empty for `offsets.retention.minutes`, which is seven days
    by default.
  zh: |
    偏移量有多可靠，完全取决于保存它的主题。

    在生产环境中，请确认 `__consumer_offsets` 有三个副本，Kafka 的示例配置只给了一个。还要记住，消费者组空置超过 `offsets.retention.minutes`（默认七天）后，它的偏移量就会过期。
