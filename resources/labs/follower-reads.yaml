# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: racks
order: 20
title:
  en: Reading from a follower
  zh: 从 Follower 读取
summary:
  en: A consumer pulls every record across racks, although a replica stands next to it.
  zh: 身边就有副本，消费者却把每条消息都跨机架拉过来。

cluster:
  racks: ['0', '0', '2', '2']
  settings: { replica.selector.class: '' }
topics:
  clicks: { replicas: [[2, 1]] }
producers:
  site:
consumers:
  reports:

measures:
  fetches:
    is: "events('records-fetched').where({ clientId: 'reports' })"
  far:
    say: { en: Records read from the other rack, zh: 跨机架读取的消息 }
    is: fetches.filter(e => broker(e.replica.brokerId).rack != '0').sum(e => e.endOffset - e.startOffset)
  near:
    say: { en: Records read within the rack, zh: 在本机架读取的消息 }
    is: fetches.filter(e => broker(e.replica.brokerId).rack == '0').sum(e => e.endOffset - e.startOffset)
  readOffsets:
    say: { en: Offsets processed, zh: 已处理的偏移量 }
    is: rows('reports').offset

intro:
  en: |
    In a cloud, a rack is usually an availability zone, and traffic between zones is often billed.

    The topic `clicks` is led by broker {{ leader('clicks') }}, in rack `2`. Its follower is broker 1, in rack `0`.
    The consumer **reports** runs on a machine in rack `0` too.
  zh: |
    在云上，机架通常对应可用区，而跨可用区的流量往往要收费。

    主题 `clicks` 的 Leader 是机架 `2` 中的 Broker {{ leader('clicks') }}，Follower 是机架 `0` 中的 Broker 1。消费者 **reports** 所在的机器也在机架 `0`。

predict:
  ask:
    en: Every broker has its `broker.rack` set. Which one does reports read from?
    zh: 每个 Broker 都配置了 `broker.rack`。reports 会从哪个 Broker 读取？
  options:
    - say:
        en: The leader, in the other rack.
        zh: 另一个机架里的 Leader。
      when: far > 0 && near == 0
    - say:
        en: The follower, since it is nearer.
        zh: Follower，因为它更近。
      when: far == 0
    - say:
        en: Both, to share the load.
        zh: 两个都读，分摊负载。
      when: far > 0 && near > 0
  explain:
    en: Kafka does not measure distance. By default, every consumer reads from the leader.
    zh: Kafka 不会测量距离。默认情况下，所有消费者都从 Leader 读取。

steps:
  - title: { en: Follow one click, zh: 跟踪一次点击 }
    say:
      en: Watch one record go to the leader, on to the follower, and out to reports.
      zh: 看一条消息如何到达 Leader、复制给 Follower，再交给 reports。
    show: stage
    speed: 0.25
    do:
      - producer.send: { name: site, record: { value: first click } }
      - until: processed == 1
    check: far == 1 && replica('clicks', 0, 1).logEndOffset == 1
    explain:
      en: |
        It crossed from rack `2` to rack `0` twice: once for the follower, and once for reports.
      zh: 它从机架 `2` 到机架 `0` 走了两趟：一趟给 Follower，一趟给 reports。

  - title: { en: The traffic grows, zh: 流量上来了 }
    say: { en: The site sends a stream of clicks., zh: site 开始持续发送点击事件。 }
    show: stage
    do:
      - producer.start:
          name: site
          stream: { count: 19, recordsPerSecond: 5, value: 'click {{n}}' }
      - until: processed == 20
    check: far == 20 && near == 0
    explain:
      en: Reports has read {{ far }} records from the other rack, and {{ near }} from its own.
      zh: reports 跨机架读了 {{ far }} 条消息，在本机架读了 {{ near }} 条。

  - title: { en: The copy next door, zh: 隔壁的那份副本 }
    say: { en: Compare the two replicas., zh: 对比一下两个副本。 }
    show: replicas
    focus: clicks
    do:
      - wait: 1s
    check: replica('clicks', 0, 1).highWatermark == 20
    explain:
      en: |
        Broker 1 has all {{ replica('clicks', 0, 1).highWatermark }} records below its high watermark, and could have
        served them.
      zh: Broker 1 的高水位之前有全部 {{ replica('clicks', 0, 1).highWatermark }} 条消息，本来完全可以由它来提供。

explain:
  en: |
    “Consumers never talk to followers” is only the default. With KIP-392, the leader can send a consumer to an
    in-sync follower in the consumer's own rack. Producers always write to the leader.

    In production, turn it on where traffic between racks costs money, and check that it works: a mistyped rack gives
    no error. Reads come a little later, since a follower learns the high watermark after its leader.
  zh: |
    “消费者从不访问 Follower”只是默认行为。有了 KIP-392，Leader 可以把消费者引向与它同机架、且在 ISR 中的 Follower。生产者则始终写 Leader。

    在生产环境中，跨机架流量要花钱就开启它，并确认确实生效：机架名写错不会有任何报错。读取会稍晚一点，因为 Follower 总比 Leader 晚得知高水位。

goals:
  - say: { en: Reports processes every click, zh: reports 处理了每一次点击 }
    check: readOffsets == range(0, 20)
  - say: { en: It reads them all within rack 0, zh: 全部在机架 0 内读取 }
    check: far == 0 && near >= 20

hints:
  - en: It takes two settings. The consumer must say where it is, and the brokers must take notice.
    zh: 需要两个设置：消费者要说明自己在哪，Broker 也要理会这件事。
  - en: Set `client.rack` on reports, and `replica.selector.class` on the cluster.
    zh: 给 reports 设置 `client.rack`，给集群设置 `replica.selector.class`。

solution:
  say:
    en: |
      With `client.rack=0` and the `RackAwareReplicaSelector`, the leader answers a fetch with no records and the name
      of broker 1. Reports then reads all {{ near }} from there.
    zh: 配置 `client.rack=0` 和 `RackAwareReplicaSelector` 之后，Leader 对拉取请求不返回消息，只告诉它去找 Broker 1。reports 随后从那里读到了全部 {{ near }} 条。
  change:
    cluster: &selector
      settings: { replica.selector.class: org.apache.kafka.common.replica.RackAwareReplicaSelector }
    consumers: { reports: { settings: { client.rack: '0' } } }
  wrong:
    - consumers: { reports: { settings: { client.rack: '0' } } }
    - cluster: *selector
    - cluster: *selector
      consumers: { reports: { settings: { client.rack: rack-0 } } }
