# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: racks
order: 10
title:
  en: Placing replicas on racks
  zh: 副本如何分布到机架
summary:
  en: Four brokers on racks 0, 0, 2 and 2, and where Kafka puts a topic.
  zh: 四个 Broker 分属机架 0、0、2、2，看 Kafka 把主题放在哪里。

cluster:
  racks: ['0', '0', '2', '2']

measures:
  pairs:
    is: topic('pairs').partitions
  triples:
    is: topic('triples').partitions

intro:
  en: |
    Brokers that share a rack share a switch and a power supply, and tend to fail together. The setting `broker.rack`
    tells Kafka which do. It is only a label.

    Brokers {{ brokers.id }} have the racks {{ brokers.rack }}.
  zh: |
    同一机架里的 Broker 共用交换机和电源，往往一起出故障。`broker.rack` 用来告诉 Kafka 谁和谁在一起，它只是一个标签。

    Broker {{ brokers.id }} 的机架依次是 {{ brokers.rack }}。

steps:
  - title: { en: Two replicas, zh: 两个副本 }
    say:
      en: Create a topic with four partitions and two replicas of each.
      zh: 创建一个主题，四个分区，每个分区两个副本。
    show: stage
    predict:
      ask:
        en: How many of the four partitions get both replicas in one rack?
        zh: 四个分区中，有几个的两个副本会落在同一机架？
      number: pairs.count(p => p.replicas.map(id => broker(id).rack).unique().length == 1)
      explain:
        en: For each partition, Kafka goes round the racks, and takes a broker from each in turn.
        zh: 对每个分区，Kafka 都轮流走过各个机架，每次从中取一个 Broker。
    do:
      - topic.create: { topic: pairs, partitions: 4, replicationFactor: 2 }
      - wait: 1s
    check:
      - pairs.every(p => p.replicas.map(id => broker(id).rack).sorted() == ['0', '2'])
      - pairs.count(p => broker(p.leader).rack == '0') == 2
    explain:
      en: |
        Every partition spans both racks, and each rack leads half of them. Partition 0 is on brokers
        {{ pairs.at(0).replicas }}. The starting point is random, so your ids may differ from a tutorial's.
      zh: 每个分区都横跨两个机架，两个机架各领导一半。分区 0 在 Broker {{ pairs.at(0).replicas }} 上。起点是随机的，所以编号可能与教程里的不同。

  - title: { en: Three replicas, zh: 三个副本 }
    say:
      en: Now a topic with three replicas. There are still only two racks.
      zh: 再建一个三副本的主题，可机架仍然只有两个。
    show: stage
    predict:
      ask:
        en: What does Kafka do with the third replica?
        zh: Kafka 会怎样处理第三个副本？
      options:
        - say:
            en: It leaves it out until there is a third rack.
            zh: 先空着，等有了第三个机架再说。
          when: triples.every(p => p.replicas.length == 2)
        - say:
            en: It doubles up in one rack or the other, by partition.
            zh: 在某个机架里放两个，具体哪个因分区而异。
          when: doubledInZero > 0 && doubledInZero < 4
        - say: { en: It always puts it in the first rack., zh: 总是放在第一个机架。 }
          when: doubledInZero == 4
    do:
      - topic.create: { topic: triples, partitions: 4, replicationFactor: 3 }
      - wait: 1s
      - remember:
          doubledInZero: triples.count(p => p.replicas.count(id => broker(id).rack == '0') == 2)
    check: triples.every(p => p.replicas.unique().length == 3) && doubledInZero == 2
    explain:
      en: |
        Each partition is split two and one, and never has two replicas on one broker. {{ doubledInZero }} partitions
        have their pair in rack `0`, and {{ triples.length - doubledInZero }} in rack `2`.
      zh: 每个分区都是二比一，同一个 Broker 上绝不会有它的两个副本。{{ doubledInZero }} 个分区在机架 `0` 有两个副本，另外 {{ triples.length - doubledInZero }} 个则在机架 `2`。

  - title: { en: Placed by hand, zh: 手动指定 }
    say:
      en: A third topic names its brokers itself, as `--replica-assignment 0:1` does. Then rack `0` is shut down.
      zh: 第三个主题自己指定 Broker，相当于 `--replica-assignment 0:1`。随后关闭机架 `0`。
    show: stage
    do:
      - topic.create: { topic: manual, replicas: [[0, 1]] }
      - wait: 2s
      - rack.act: { action: stop, rack: '0' }
      - wait: 2s
    check: leader('manual') == -1 && [pairs, triples].flat().every(p => p.leader >= 2)
    explain:
      en: |
        All {{ pairs.length + triples.length }} partitions that Kafka placed have a leader in rack `2`. The one placed
        by hand is offline: Kafka accepted the list without looking at racks.
      zh: 由 Kafka 分配的 {{ pairs.length + triples.length }} 个分区在机架 `2` 都有 Leader。手动指定的那个却离线了：Kafka 接受这份名单时并不检查机架。

explain:
  en: |
    When Kafka places a partition, it spans as many racks as it has replicas, or all the racks if there are fewer.

    In production, set `broker.rack` on every broker before you create topics, and check the racks of any assignment
    that you write by hand.
  zh: |
    Kafka 分配分区时，有几个副本就跨几个机架；机架不够，就跨全部机架。

    在生产环境中，建主题之前先给每个 Broker 设置 `broker.rack`；凡是手写的分配方案，都要自己核对机架。
