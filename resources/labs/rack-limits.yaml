# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: racks
order: 50
title:
  en: What rack awareness does not solve
  zh: 机架感知解决不了什么
summary:
  en: It places new replicas. It does not balance load, move old ones or count racks in an acknowledgement.
  zh: 它只管新副本放在哪，不管负载均衡、不搬旧副本，确认时也不数机架。

cluster:
  racks: [a, a, a, b]
producers:
  app: { topic: events }

measures:
  loads:
    say: { en: Replicas on each broker, zh: 各 Broker 上的副本数 }
    is: brokers.map(b => topic('events').partitions.count(p => p.replicas.includes(b.id)))

intro:
  en: |
    A cluster grew up in rack `a`, with three brokers. For safety, the team has added one in rack `b`, and believes
    that Kafka will see to the rest.
  zh: 这个集群起初只有机架 `a` 里的三个 Broker。为了保险，团队在机架 `b` 加了一个，并相信剩下的 Kafka 自会处理。

steps:
  - title: { en: Uneven racks, zh: 大小不一的机架 }
    say:
      en: Create a topic with six partitions of three replicas. That is 18 replicas for four brokers.
      zh: 创建一个六分区、三副本的主题，也就是把 18 个副本分给四个 Broker。
    show: stage
    predict:
      ask:
        en: How many does broker 3 get, alone in rack `b`?
        zh: 独自在机架 `b` 的 Broker 3 会分到几个？
      number: loads.at(3)
    do:
      - topic.create: { topic: events, partitions: 6, replicationFactor: 3 }
      - wait: 1s
    check: loads.at(3) == 6 && loads.slice(0, 3).max() < 6
    explain:
      en: |
        The brokers hold {{ loads }}. Every partition must reach rack `b`, so its one broker takes every write.
        Spanning racks comes before balance.
      zh: 各 Broker 上的副本数是 {{ loads }}。每个分区都得跨到机架 `b`，于是那里唯一的 Broker 要承受全部写入。跨机架优先于均衡。

  - title: { en: Writes cross racks, zh: 写入总要跨机架 }
    say:
      en: The app writes some records. Follower reads can keep a consumer in its rack, but look at the replication.
      zh: app 写入一些消息。Follower 读取能让消费者留在本机架，但请看看复制流量。
    show: stage
    do:
      - producer.start:
          name: app
          stream: { count: 6, recordsPerSecond: 3, key: 'user-{{n}}', value: '{{pad:1000}}' }
      - until: acknowledged == 6
    check: brokers.sum(b => b.crossRackBytes.toFollowers) > 6000
    explain:
      en: |
        For {{ acknowledged }} records of a kilobyte, {{ brokers.sum(b => b.crossRackBytes.toFollowers) }} bytes went
        between the racks. That is what a copy elsewhere costs.
      zh: |
        {{ acknowledged }} 条各约 1 KB 的消息，在机架之间产生了 {{ brokers.sum(b => b.crossRackBytes.toFollowers) }} 字节的流量。这就是异地副本的成本。

  - title: { en: An acknowledgement counts replicas, zh: 确认只数副本 }
    say:
      en: Broker 3 is stopped. The app writes again, with `acks=all` and `min.insync.replicas=2`.
      zh: 停掉 Broker 3。app 再次写入，使用 `acks=all`，`min.insync.replicas=2`。
    show: stage
    predict:
      ask:
        en: No copy can reach a second rack. Is the write acknowledged?
        zh: 没有任何副本能到达第二个机架。这次写入会被确认吗？
      options:
        - say:
            en: Yes. Two replicas in one rack will do.
            zh: 会，同一机架里的两个副本就够了。
          when: acknowledged == 7
        - say: { en: No. The minimum needs two racks., zh: 不会，下限要求有两个机架。 }
          when: acknowledged == 6
    do:
      - node.act: { action: stop, nodeId: 3 }
      - until: broker(3).state == 'stopped'
      - producer.send: { name: app, record: { value: one rack only } }
        background: true
      - wait: 3s
    check:
      - acknowledged == 7 && topic('events').minInsyncReplicas == 2
      - topic('events').partitions.every(p => p.isr.map(id => broker(id).rack) == ['a', 'a'])
    explain:
      en: Every ISR lies wholly in rack `a`, and the producer cannot tell.
      zh: 每个分区的 ISR 都完全落在机架 `a` 里，而生产者无从得知。

  - title: { en: A new rack stays empty, zh: 新机架一直空着 }
    say:
      en: Broker 3 is back, and the team adds a broker in a third rack.
      zh: Broker 3 恢复了，团队又在第三个机架加了一个 Broker。
    show: stage
    speed: 4
    do:
      - node.act: { action: start, nodeId: 3 }
      - broker.add: c
      - wait: 20s
    check: loads.at(4) == 0 && broker(4).state == 'running' && !broker(4).fenced
    explain:
      en: |
        The brokers hold {{ loads }}. Racks count when a partition is created, and nothing moves afterwards by itself.
      zh: 各 Broker 上的副本数是 {{ loads }}。机架只在创建分区时起作用，之后什么都不会自动迁移。

explain:
  en: |
    Rack awareness is a rule for placing new replicas, and one for choosing a replica to read from. Neither looks at
    load.

    In production, keep racks equal in size, and label every broker. After a change of racks, move partitions with
    `kafka-reassign-partitions.sh`. Alert on under-replicated partitions, since they may be down to one rack.
  zh: |
    机架感知只是两条规则：新副本放在哪，读取时选哪个副本。两者都不看负载。

    在生产环境中，让各机架规模相当，并给每个 Broker 打上标签。机架变动之后，用 `kafka-reassign-partitions.sh` 迁移分区。对副本不足的分区设置告警，它们可能只剩一个机架了。
