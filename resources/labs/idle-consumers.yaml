# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 10
title:
  en: More consumers than partitions
  zh: 消费者比分区多
summary:
  en: The team doubles its consumers, and the backlog grows just as fast.
  zh: 消费者加了一倍，积压却涨得一样快。

topics:
  parcels: { partitions: 2, replicationFactor: 3 }
producers:
  shop: { settings: { lab.partitioner: round-robin } }
consumers:
  packer-1: { group: packing, commit: after-work, workMs: 500, settings: &small { max.poll.records: 1 } }
  packer-2: { group: packing, commit: after-work, workMs: 500, settings: *small }
  packer-3: { group: packing, commit: after-work, workMs: 500, settings: *small, stopped: true }
  packer-4: { group: packing, commit: after-work, workMs: 500, settings: *small, stopped: true }

measures:
  busyPackers:
    say: { en: Packers that have packed anything, zh: 干过活的消费者 }
    is: consumers.count(c => c.processed > 0)
  isSettled:
    is: group('packing').state == 'Stable' && !group('packing').rebalances.isRunning && consumers.every(c => c.state != 'joining')
  waitingAfterSecondRush:
    say: { en: Parcels waiting after the second rush, zh: 第二个高峰后排队的包裹 }
  packings:
    say: { en: Parcels packed, zh: 已打包的包裹 }
    is: rows('packing').length

intro:
  en: |
    Within a consumer group, each partition has **one owner** at a time. That is how a group shares out the work and
    keeps each partition in order.

    The topic `parcels` has {{ topic('parcels').partitions.length }} partitions, which the shop fills in turn. The
    group **packing** has {{ group('packing').members.length }} packers, and each needs
    {{ consumer('packer-1').spec.workMs }} ms for a parcel.
  zh: |
    在一个消费者组里，每个分区同一时刻只有**一个主人**。消费者组靠这一点分摊工作，同时保证分区内有序。

    主题 `parcels` 有 {{ topic('parcels').partitions.length }} 个分区，shop 轮流往里写。消费者组 **packing** 有 {{ group('packing').members.length }} 个消费者，每个打包一件包裹需要 {{ consumer('packer-1').spec.workMs }} 毫秒。

steps:
  - title: { en: A rush, zh: 高峰来了 }
    say:
      en: Parcels come in faster than two packers can pack them. Watch the lag.
      zh: 包裹来得太快，两个消费者忙不过来。留意积压。
    show: groups
    focus: packing
    do:
      - producer.start:
          name: shop
          stream: { count: 24, recordsPerSecond: 6, value: 'parcel {{n}}' }
      - wait: 3.5s
      - until: producer('shop').acknowledged == 24
      - remember: { waitingAfterFirstRush: 24 - processed }
      - until: processed >= 24 && group('packing').totalLag == 0
    check: waitingAfterFirstRush > 8 && busyPackers == 2
    explain:
      en: When the rush ended, {{ waitingAfterFirstRush }} parcels were still waiting.
      zh: 高峰结束时，还有 {{ waitingAfterFirstRush }} 件包裹在排队。

  - title: { en: Twice the packers, zh: 人手加倍 }
    say:
      en: Two more packers join the group before the next rush.
      zh: 赶在下一个高峰之前，又有两个消费者加入。
    show: groups
    focus: packing
    speed: 0.25
    predict:
      ask: { en: How do four packers share the partitions?, zh: 四个消费者会怎样分这些分区？ }
      options:
        - say:
            en: Two read each partition, and take its records in turn.
            zh: 每个分区由两个消费者轮流读取。
          when: consumers.every(c => c.assignment.length > 0)
        - say:
            en: Two get a partition each, and two get nothing.
            zh: 两个各得一个分区，另外两个什么也没有。
          when: group('packing').idleMembers == 2
        - say:
            en: The group refuses the newcomers with an error.
            zh: 消费者组报错，拒绝新成员。
          when: group('packing').members.length == 2
    do:
      - consumer.start: packer-3
      - consumer.start: packer-4
      - until: group('packing').members.length == 4 && isSettled
    check: group('packing').idleMembers == 2
    explain:
      en: |
        The group has {{ group('packing').members.length }} members, and {{ group('packing').idleMembers }} of them
        are idle. They poll and send heartbeats, and get no record.
      zh: 消费者组有 {{ group('packing').members.length }} 个成员，其中 {{ group('packing').idleMembers }} 个空闲。它们照常拉取、发送心跳，却拿不到任何消息。

  - title: { en: The same rush again, zh: 同样的高峰再来一次 }
    say:
      en: As many parcels come in, at the same rate.
      zh: 同样多的包裹，以同样的速度到来。
    show: groups
    focus: packing
    do:
      - producer.start:
          name: shop
          stream: { count: 24, recordsPerSecond: 6, value: 'parcel {{seq:25}}' }
      - wait: 3.5s
      - until: producer('shop').acknowledged == 48
      - remember: { waitingAfterSecondRush: 48 - processed }
      - until: processed >= 48 && group('packing').totalLag == 0
    check: waitingAfterSecondRush > 8 && busyPackers == 2
    explain:
      en: |
        This time {{ waitingAfterSecondRush }} parcels were waiting, against {{ waitingAfterFirstRush }} before. Still
        only {{ busyPackers }} packers did any work.
      zh: 这次有 {{ waitingAfterSecondRush }} 件包裹在排队，上次是 {{ waitingAfterFirstRush }} 件。真正干活的仍然只有 {{ busyPackers }} 个消费者。

explain:
  en: |
    The partition count is the ceiling on a consumer group's parallelism. As many consumers as partitions is fine, and
    any beyond that are standbys, which get a partition only in a rebalance.

    In production, choose the count for the most consumers that you will need, since adding partitions later moves
    keys. Kafka's share groups lift the ceiling, at the price of order. They are not modelled here.
  zh: |
    分区数是消费者组并行度的上限。消费者与分区一样多没有问题，多出来的只是替补，要等再平衡时才可能分到分区。

    在生产环境中，应按将来最多需要的消费者数来定分区数，因为事后增加分区会改变键的去向。Kafka 的共享组（share group）突破了这个上限，代价是不再保序；这里没有模拟它。

goals:
  - say: { en: All four packers work, zh: 四个消费者都在干活 }
    check: busyPackers == 4
  - say:
      en: At most six parcels are waiting when the second rush ends
      zh: 第二个高峰结束时，排队的包裹不超过六件
    check: waitingAfterSecondRush <= 6
  - say: { en: Every parcel is packed once, zh: 每件包裹恰好打包一次 }
    check: packings == 48 && rows('packing').value.unique().length == 48
open: [topics.parcels.partitions]
locked: [consumers.*.workMs]

hints:
  - en: No assignor can give half a partition to anyone.
    zh: 没有哪个分配器能分出半个分区。
  - en: Give the topic at least as many partitions as there are packers.
    zh: 让主题的分区数不少于消费者数。

solution:
  say:
    en: |
      With {{ topic('parcels').partitions.length }} partitions, every packer has one. The second rush leaves
      {{ waitingAfterSecondRush }} parcels waiting, against {{ waitingAfterFirstRush }} in the first.
    zh: 有了 {{ topic('parcels').partitions.length }} 个分区，每个消费者都能分到一个。第二个高峰结束时只有 {{ waitingAfterSecondRush }} 件包裹在排队，而第一次是 {{ waitingAfterFirstRush }} 件。
  change:
    topics: { parcels: { partitions: 4 } }
  others:
    - topics: { parcels: { partitions: 8 } }
  wrong:
    - topics: { parcels: { partitions: 3 } }
    - consumers:
        packer-1: &dealt { settings: { partition.assignment.strategy: roundrobin } }
        packer-2: *dealt
        packer-3: *dealt
        packer-4: *dealt
