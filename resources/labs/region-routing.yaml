# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 50
title:
  en: Parcels in the wrong region
  zh: 送错地区的包裹
summary:
  en: A partitioner that counts only the available partitions reroutes keys when a broker is down.
  zh: 只数可用分区的分区器，会在 Broker 下线时把键送错地方。

topics:
  parcels: { replicas: [[0], [1], [2]] }
producers:
  router:
    settings: { metadata.max.age.ms: 1000 }
    partitioner: |
      const REGIONS = ['north', 'east', 'south'];

      function partition(topic: string, key: string | null, value, cluster: Cluster) {
        const partitions = cluster.availablePartitionsForTopic(topic);
        const row = REGIONS.indexOf(key.split(':')[0]);
        return partitions[row % partitions.length].partition;
      }
locked: [producers.router.settings.metadata.max.age.ms]

measures:
  strays:
    is: records('parcels').filter(r => !r.key.startsWith(['north', 'east', 'south'][r.partition]))
  misrouted:
    say: { en: Parcels in the wrong partition, zh: 进错分区的包裹 }
    is: strays.length
  delivered:
    say: { en: Parcels delivered, zh: 已送达的包裹 }
    is: records('parcels').value.unique().length

intro:
  en: |
    A **router** sorts parcels by region. The depots in the north, east and south read partitions 0, 1 and 2. Its
    partitioner picks among the *available* partitions, those that have a leader, which sounded prudent.

    Each partition has one replica here, so one stopped broker takes a partition offline. The router's
    `metadata.max.age.ms` is one second instead of five minutes, so that it learns of this at once.
  zh: |
    **router** 按地区分拣包裹，北区、东区、南区的仓库分别读取分区 0、1、2。它的分区器只在*可用*分区（即有 Leader 的分区）中挑选，听起来很稳妥。

    这里每个分区只有一个副本，所以停掉一个 Broker，就有一个分区离线。router 的 `metadata.max.age.ms` 是一秒，而不是默认的五分钟，因此它马上就会得知。

predict:
  ask:
    en: The east's partition goes offline for a while. Whose parcels end up in the wrong depot?
    zh: 东区的分区离线了一段时间。哪些地区的包裹会被送错仓库？
  options:
    - say: { en: "The east's, and the south's too.", zh: 东区的，还有南区的。 }
      when: strays.some(r => r.key.startsWith('south')) && strays.some(r => r.key.startsWith('east'))
    - say: { en: Nobody's. The east's wait until it is back., zh: 都不会。东区的包裹会等到分区恢复。 }
      when: misrouted == 0
    - say: { en: Only the east's., zh: 只有东区的。 }
      when: misrouted > 0 && strays.every(r => r.key.startsWith('east'))
  explain:
    en: The list of available partitions got shorter, so every place after the gap meant something else.
    zh: 可用分区的列表变短了，缺口之后的每个位置都换了含义。

steps:
  - title: { en: Every broker is up, zh: 所有 Broker 都在线 }
    say: { en: One parcel goes to each region., zh: 每个地区各发一个包裹。 }
    show: stage
    do:
      - producer.start:
          name: router
          stream:
            { count: 3, recordsPerSecond: 1, key: '{{cycle:north|east|south}}:{{n}}', value: 'parcel {{n}}' }
      - until: producer('router').acknowledged == 3
    check: misrouted == 0 && producer('router').acknowledgedByPartition == [1, 1, 1]
    explain:
      en: Each is in its region's partition. The code passes its test.
      zh: 每个包裹都进了本地区的分区，代码通过了测试。

  - title: { en: Broker 1 is stopped, zh: Broker 1 停机 }
    say:
      en: Partition 1 has no leader now. Six more parcels come in, two for each region.
      zh: 分区 1 现在没有 Leader。又来了六个包裹，每个地区两个。
    show: stage
    do:
      - node.act: { action: stop, nodeId: 1 }
      - wait: 1500ms
      - producer.start:
          name: router
          stream:
            {
              count: 6,
              recordsPerSecond: 2,
              key: '{{cycle:north|east|south}}:{{seq:4}}',
              value: 'parcel {{seq:4}}',
            }
      - until: producer('router').sent == 9
      - wait: 500ms
    check: leader('parcels', 1) == -1 && producer('router').acknowledged == 9
    explain:
      en: |
        All {{ producer('router').acknowledged }} parcels are acknowledged, with no error and no delay. That should
        worry you.
      zh: "{{ producer('router').acknowledged }} 个包裹全部得到确认，没有错误，也没有延迟。这恰恰值得警惕。"

  - title: { en: Broker 1 returns, zh: Broker 1 恢复 }
    say: { en: Look at the keys in each partition., zh: 看看每个分区里都有哪些键。 }
    show: records
    focus: parcels
    do:
      - node.act: { action: start, nodeId: 1 }
      - until: leader('parcels', 1) == 1 && producer('router').pending == 0
      - wait: 500ms
    check: misrouted == 4
    explain:
      en: |
        There are {{ misrouted }} parcels in the wrong partition, and they will stay there:
        {{ strays.key.sorted() }}.
      zh: 有 {{ misrouted }} 个包裹进错了分区，而且会一直留在那里：{{ strays.key.sorted() }}。

explain:
  en: |
    Where a key goes must not depend on which brokers are up. That is why Kafka's own partitioner hashes keys over
    *all* partitions, and steers only keyless records away from those that are offline.
  zh: 一个键进入哪个分区，不应取决于哪些 Broker 在线。正因如此，Kafka 自带的分区器对键做哈希时用的是*全部*分区，只有无键消息才会避开离线的分区。

goals:
  - say: { en: Every parcel is delivered, zh: 每个包裹都已送达 }
    check: delivered == 9
  - say: { en: Each is in its region's partition, zh: 每个包裹都在本地区的分区里 }
    check: misrouted == 0

hints:
  - en: A record for an offline partition can wait in the producer. It need not go elsewhere.
    zh: 发往离线分区的消息可以在生产者里等待，不必改道。
  - en: Compare `availablePartitionsForTopic` with `partitionsForTopic`.
    zh: 对比一下 `availablePartitionsForTopic` 和 `partitionsForTopic`。

solution:
  say:
    en: |
      The east's parcels waited in the producer, and went out when their partition was back. They would have failed
      after `delivery.timeout.ms`, two minutes by default. In production, route over all partitions, and get
      availability from replicas.
    zh: 东区的包裹在生产者里等待，分区一恢复就发了出去。如果超过 `delivery.timeout.ms`（默认两分钟），它们才会失败。在生产环境中，路由要基于全部分区，可用性则交给副本来保证。
  change:
    producers:
      router:
        partitioner: |
          const REGIONS = ['north', 'east', 'south'];

          function partition(topic: string, key: string | null, value, cluster: Cluster) {
            const partitions = cluster.partitionsForTopic(topic);
            const row = REGIONS.indexOf(key.split(':')[0]);
            return partitions[row % partitions.length].partition;
          }
  others:
    - producers:
        router:
          partitioner: 'function partition(topic, key) { return { n: 0, e: 1, s: 2 }[key[0]]; }'
  wrong:
    - producers: { router: { partitioner: null } }
    - topics: { parcels: { settings: { unclean.leader.election.enable: true } } }
