# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: producing
order: 30
title:
  en: Why is everything in one partition?
  zh: 为什么全挤在一个分区里？
summary:
  en: Records with no key stick to one partition for a batch's worth of bytes.
  zh: 没有键的消息会粘在一个分区上，直到写满一个批次的字节数。

topics:
  views: { partitions: 3 }
  views-dealt: { partitions: 3 }
producers:
  site: { settings: { linger.ms: 100 } }
  dealer: { topic: views-dealt, settings: { linger.ms: 100, lab.partitioner: round-robin } }

measures:
  spread:
    is: topic('views').partitions.highWatermark
  siteBatches:
    is: events('batch-appended').count(e => e.batch.clientId == 'site') - batchesBefore
  dealerBatches:
    is: events('batch-appended').count(e => e.batch.clientId == 'dealer')

intro:
  en: |
    A **site** counts page views. Their order does not matter, so they have no key, and the producer may put each
    wherever it likes. The topic has {{ topic('views').partitions.length }} partitions.
  zh: 网站 **site** 统计页面浏览量。浏览记录的顺序无关紧要，所以不设键，生产者可以把它们放进任何分区。主题有 {{ topic('views').partitions.length }} 个分区。

steps:
  - title: { en: A first test, zh: 第一次测试 }
    say:
      en: A developer sends twelve small records, each with a different value.
      zh: 开发者发送十二条很小的消息，每条的值都不一样。
    show: stage
    predict:
      ask: { en: Where do they go?, zh: 它们会去哪里？ }
      options:
        - say: { en: All to one partition., zh: 全部进入同一个分区。 }
          when: spread.max() == 12
        - say: { en: 'To each partition in turn, four apiece.', zh: 轮流进入各个分区，每个四条。 }
          when: spread == [4, 4, 4]
        - say: { en: 'All over, by a hash of the value.', zh: 按值的哈希分散到各处。 }
          when: spread != [4, 4, 4] && spread.max() < 12
      explain:
        en: |
          The value is never hashed. The producer sticks to one partition until it has put about `batch.size` bytes
          there, 16 KiB by default.
        zh: 值从不参与哈希。生产者会粘住一个分区，直到往里写了大约 `batch.size` 字节，默认是 16 KiB。
    do:
      - producer.start:
          name: site
          stream: { count: 12, recordsPerSecond: 4, value: '/page/{{n}}' }
      - until: producer('site').acknowledged == 12
    check: spread.sorted() == [0, 0, 12]
    explain:
      en: |
        The partitions hold {{ spread }} records. Nothing is broken: the test was too small to move the producer on.
      zh: 各分区的消息数是 {{ spread }}。没有任何问题，只是测试数据太少，不足以让生产者换分区。

  - title: { en: Real traffic, zh: 真实流量 }
    say:
      en: Now come 300 views of 1 KiB each. Watch the producer fill one partition's batch, and then pick again.
      zh: 现在来了 300 条各 1 KiB 的浏览记录。看生产者如何填满一个分区的批次，然后重新挑选。
    show: stage
    speed: 0.25
    do:
      - remember: { batchesBefore: "events('batch-appended').count(e => e.batch.clientId == 'site')" }
      - producer.start:
          name: site
          stream: { count: 300, recordsPerSecond: 150, value: '/page/{{n}} {{pad:1024}}' }
      - until: producer('site').acknowledged == 312
    check: spread.count(n => n > 0) > 1
    explain:
      en: |
        The partitions now hold {{ spread }}. Each pick is random and may repeat, so the load evens out only over
        time.
      zh: 现在各分区的消息数是 {{ spread }}。每次挑选都是随机的，也可能重复，所以负载要经过一段时间才会趋于均匀。

  - title: { en: Why not take turns?, zh: 为什么不轮流发？ }
    say:
      en: |
        The **dealer** sends the same traffic to another topic, to each partition in turn, as Java did before Kafka
        2.4.
      zh: '**dealer** 把同样的流量发往另一个主题，逐条轮流写入各个分区，就像 Kafka 2.4 之前的 Java 客户端那样。'
    show: producers
    focus: dealer
    speed: 0.25
    do:
      - producer.start:
          name: dealer
          stream: { count: 300, recordsPerSecond: 150, value: '/page/{{n}} {{pad:1024}}' }
      - until: producer('dealer').acknowledged == 300
    check: producer('dealer').acknowledgedByPartition == [100, 100, 100] && dealerBatches > siteBatches
    explain:
      en: |
        The spread is perfect, but it took {{ dealerBatches }} batches, where sticking took {{ siteBatches }}. Fewer
        and fuller batches are less work for the brokers.
      zh: 分布非常均匀，但用了 {{ dealerBatches }} 个批次，而粘性分区只用了 {{ siteBatches }} 个。批次更少、更满，Broker 的负担就更轻。

explain:
  en: |
    The **sticky partitioner** trades an even spread in the short run for better batches. It has nothing to do with
    the consumers' sticky assignor.

    In production, leave it on. Do not judge balance from a small test, nor order: keyless records that stay in
    order on your laptop will not under load.
  zh: |
    **粘性分区器**牺牲短时间内的均匀，换来更好的批量效果。它与消费者的粘性分配器没有关系。

    在生产环境中保持默认即可。不要凭小规模测试判断是否均衡，也不要据此判断顺序：无键消息在你的笔记本上有序，到了真实负载下就不再有序。
