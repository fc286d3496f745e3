# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 60
title:
  en: Three brokers, one copy
  zh: 三个 Broker，一份数据
summary:
  en: More brokers do not mean more copies, and there cannot be more copies than brokers.
  zh: Broker 多不等于副本多，而副本数不能超过 Broker 数。

topics:
  tickets: { partitions: 3, replicationFactor: 1 }
producers:
  box-office: { settings: { lab.partitioner: round-robin } }
open: [topics.tickets.replicationFactor]

measures:
  offline:
    say: { en: Partitions with no leader, zh: 没有 Leader 的分区 }
    is: topic('tickets').partitions.count(p => p.leader == -1)
  readableTickets:
    say: { en: Tickets readable while the broker was down, zh: Broker 下线期间可读的票 }

intro:
  en: |
    The **box office** writes to `tickets`, on a cluster of {{ brokers.length }} brokers. The topic's **replication
    factor** says how many brokers keep a copy, or **replica**, of each partition. One replica is the **leader**,
    and the others follow it.

    This topic was made with Kafka's default, which is 1.
  zh: |
    售票处 **box-office** 向 `tickets` 写入消息，集群有 {{ brokers.length }} 个 Broker。主题的**副本因子**决定每个分区在几个 Broker 上保存**副本**。其中一个副本是 **Leader**，其余的跟随它。

    这个主题创建时用的是 Kafka 的默认值 1。

steps:
  - title: { en: Tickets are sold, zh: 开始售票 }
    say:
      en: Six tickets are sold, two for each partition. See which brokers hold them.
      zh: 卖出六张票，每个分区两张。看看它们存放在哪些 Broker 上。
    show: stage
    do:
      - producer.start:
          name: box-office
          stream: { count: 6, recordsPerSecond: 2, value: 'ticket {{n}}' }
      - until: producer('box-office').acknowledged == 6
      - wait: 500ms
    check: topic('tickets').partitions.replicas.flat().sorted() == [0, 1, 2]
    explain:
      en: Every broker has a part of the topic, and no part is on two.
      zh: 每个 Broker 都存着主题的一部分，但没有哪一部分存了两份。

  - title: { en: A broker is taken down, zh: 一个 Broker 下线 }
    say:
      en: The leader of partition 0 is stopped for an upgrade. Three more tickets are sold, one for each partition.
      zh: 分区 0 的 Leader 停机升级。这时又卖出三张票，每个分区一张。
    show: stage
    predict:
      ask:
        en: Two brokers are still up. What happens to partition 0?
        zh: 还有两个 Broker 在线。分区 0 会怎样？
      options:
        - say: { en: Kafka copies it to another broker., zh: Kafka 把它复制到另一个 Broker。 }
          when: offline == 0 && readableTickets == 9
        - say: { en: It can be neither read nor written., zh: 它既不能读，也不能写。 }
          when: leader('tickets', 0) == -1 && producer('box-office').pending == 1
        - say:
            en: Another broker takes it over, empty.
            zh: 另一个 Broker 接手，但从空日志开始。
          when: offline == 0 && readableTickets < 9
      explain:
        en: Only a replica can become the leader, and Kafka never replaces a missing replica by itself.
        zh: 只有副本才能成为 Leader，而 Kafka 从不自动补上缺失的副本。
    do:
      - remember: { upgraded: "leader('tickets', 0)" }
      - node.act: { action: stop, nodeId: =upgraded }
      - producer.send-all:
          name: box-office
          records:
            - { partition: 0, value: ticket 7 }
            - { partition: 1, value: ticket 8 }
            - { partition: 2, value: ticket 9 }
      - wait: 4s
      - remember:
          readableTickets: topic('tickets').partitions.filter(p => p.leader >= 0).sum(p => p.highWatermark)
    check: offline == 1 && readableTickets == 6 && producer('box-office').pending == 1
    explain:
      en: |
        Only {{ readableTickets }} of the {{ producer('box-office').sent }} tickets can be read. Partition 0's old
        ones are out of reach, and its new one waits in the producer.
      zh: "{{ producer('box-office').sent }} 张票中只有 {{ readableTickets }} 张能读到。分区 0 的旧消息无法访问，新消息则滞留在生产者里。"

  - title: { en: The more the better?, zh: 越多越好？ }
    say:
      en: The broker comes back. To be safe next time, somebody asks for a new topic with four replicas.
      zh: Broker 恢复了。为了以后万无一失，有人想新建一个四副本的主题。
    show: terminal
    predict:
      ask:
        en: There are three brokers. What does Kafka do?
        zh: 集群只有三个 Broker。Kafka 会怎么做？
      options:
        - say: { en: It refuses to make the topic., zh: 拒绝创建主题。 }
          when: "!topics.name.includes('refunds')"
        - say: { en: It puts two replicas on one broker., zh: 在某个 Broker 上放两个副本。 }
          when: topics.some(t => t.name == 'refunds' && t.partitions[0].replicas.length == 4)
        - say:
            en: It makes three now, and the fourth when a broker is added.
            zh: 先建三个，等新增 Broker 后再建第四个。
          when: topics.some(t => t.name == 'refunds' && t.partitions[0].replicas.length == 3)
    do:
      - node.act: { action: start, nodeId: =upgraded }
      - until: offline == 0 && producer('box-office').pending == 0 && brokers.every(b => !b.fenced)
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --create --topic refunds --replication-factor 4
    check: terminal.exitCode == 1 && terminal.output.includes('replication factor')
    explain:
      en: |
        Two replicas of a partition never share a broker, since they would fail together. The limit is the number of
        registered brokers, which includes any that are down.
      zh: 同一分区的两个副本绝不会放在同一个 Broker 上，否则它们会一起失效。上限是已注册的 Broker 数量，暂时下线的也算在内。

explain:
  en: |
    Partitions spread the load, and replicas keep it available. With one replica, even a planned restart is an
    outage, and a dead disk is a loss.
  zh: 分区用来分散负载，副本用来保证可用。只有一个副本时，计划内的重启也是一次故障，磁盘损坏就是数据丢失。

goals:
  - say:
      en: While the broker is down, every ticket is written and can be read
      zh: Broker 下线期间，每张票都能写入并读到
    check: readableTickets == 9

hints:
  - en: Change the topic's replication factor.
    zh: 修改主题的副本因子。
  - en: This cluster has `min.insync.replicas=2`. How many replicas are left while one is down?
    zh: 这个集群设置了 `min.insync.replicas=2`。一个副本下线时，还剩几个？

solution:
  say:
    en: |
      With three replicas another takes over as leader, and two are left to take each write. In production, use a
      replication factor of 3 with `min.insync.replicas=2`. To change the factor of an existing topic, reassign its
      partitions: `kafka-topics.sh --alter` cannot do it.
    zh: |
      有了三个副本，另一个副本会接任 Leader，每次写入仍有两个副本接收。在生产环境中，请使用副本因子 3 搭配 `min.insync.replicas=2`。要修改现有主题的副本因子，需要重新分配分区，`kafka-topics.sh --alter` 做不到。
  change:
    topics: { tickets: { replicationFactor: 3 } }
  others:
    - topics: { tickets: { replicationFactor: 2, settings: { min.insync.replicas: 1 } } }
  wrong:
    - topics: { tickets: { replicationFactor: 2 } }
    - topics: { tickets: { settings: { unclean.leader.election.enable: true } } }
