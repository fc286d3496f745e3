# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: consuming
order: 40
title:
  en: Does a rebalance stop the world?
  zh: 再平衡一定会全员停顿吗？
summary:
  en: 'One member joins three groups: eager, cooperative and KIP-848.'
  zh: 三个消费者组各加入一个成员：eager、协作式与 KIP-848。

topics:
  rides: { partitions: 6, replicationFactor: 3 }
consumers:
  eager-1: { group: eager }
  eager-2: { group: eager }
  eager-3: { group: eager, stopped: true }
  coop-1: { group: cooperative, settings: &cooperative { partition.assignment.strategy: cooperative-sticky } }
  coop-2: { group: cooperative, settings: *cooperative }
  coop-3: { group: cooperative, settings: *cooperative, stopped: true }
  next-1: { group: kip-848, settings: &next { group.protocol: consumer } }
  next-2: { group: kip-848, settings: *next }
  next-3: { group: kip-848, settings: *next, stopped: true }

intro:
  en: |
    Three groups read the {{ topic('rides').partitions.length }} partitions of `rides`, each with two members. They
    differ only in how they rebalance.

    A third member will join each group, and must be given two partitions. The question is what happens to the other
    four.
  zh: |
    三个消费者组都在读 `rides` 的 {{ topic('rides').partitions.length }} 个分区，每组两个成员，区别只在于再平衡的方式。

    每个组都将加入第三个成员，它应当分到两个分区。问题是：另外四个分区会怎样？

steps:
  - title: { en: Eager, zh: Eager }
    say:
      en: |
        The first group has the Java client's defaults. Their list of assignors names cooperative-sticky, but after
        range.
      zh: 第一个组使用 Java 客户端的默认配置。默认的分配器列表里有 cooperative-sticky，但排在 range 后面。
    show: groups
    focus: eager
    predict:
      ask:
        en: How many of the six partitions are without a reader for a while?
        zh: 六个分区中，有几个会暂时无人读取？
      number: stoppedEager
    do:
      - remember: { before: group('eager').rebalances }
      - consumer.start: eager-3
      - until: group('eager').members.map(m => m.assignment.length) == [2, 2, 2] && !group('eager').rebalances.isRunning
      - remember: { stoppedEager: group('eager').rebalances.stoppedPartitions - before.stoppedPartitions }
    check: stoppedEager == 6 && group('eager').rebalances.pauses - before.pauses == 2
    explain:
      en: |
        All {{ stoppedEager }} stopped. Each member gives up everything before it rejoins, and gets nothing back until
        the slowest has rejoined too.
      zh: |
        {{ stoppedEager }} 个分区全部停了。每个成员重新加入之前都要交出全部分区，而且要等最慢的成员也加入之后才能拿回。

  - title: { en: Cooperative, zh: 协作式 }
    say:
      en: The second group has `partition.assignment.strategy` set to the `CooperativeStickyAssignor` alone.
      zh: 第二个组的 `partition.assignment.strategy` 只配置了 `CooperativeStickyAssignor`。
    show: groups
    focus: cooperative
    predict:
      ask: { en: And how many stop here?, zh: 这一次会停几个？ }
      number: stoppedCooperative
    do:
      - remember: { before: group('cooperative').rebalances }
      - consumer.start: coop-3
      - until: group('cooperative').members.map(m => m.assignment.length) == [2, 2, 2] && !group('cooperative').rebalances.isRunning
      - remember:
          stoppedCooperative: group('cooperative').rebalances.stoppedPartitions - before.stoppedPartitions
          rounds: group('cooperative').rebalances.rounds - before.rounds
    check: stoppedCooperative == 2 && rounds == 2 && group('cooperative').rebalances.pauses == before.pauses
    explain:
      en: |
        Only the {{ stoppedCooperative }} that moved. It takes {{ rounds }} rounds: in the first, the members learn
        what to give up, and in the second, the newcomer gets it. They keep the rest throughout.
      zh: 只有需要易主的 {{ stoppedCooperative }} 个。整个过程分 {{ rounds }} 轮：第一轮各成员得知该交出什么，第二轮新成员才拿到。其余分区始终不受影响。

  - title: { en: KIP-848, zh: KIP-848 }
    say:
      en: |
        The third group has `group.protocol=consumer`. The broker works out the assignment, and tells each member its
        part in the answer to a heartbeat.
      zh: 第三个组使用 `group.protocol=consumer`。分配方案由 Broker 计算，再通过心跳响应分别告诉每个成员。
    show: groups
    focus: kip-848
    speed: 4
    do:
      - remember: { before: group('kip-848').rebalances }
      - consumer.start: next-3
      - until: group('kip-848').members.map(m => m.assignment.length) == [2, 2, 2] && !group('kip-848').rebalances.isRunning
      - remember: { stoppedNext: group('kip-848').rebalances.stoppedPartitions - before.stoppedPartitions }
    check: stoppedNext == 2 && group('kip-848').rebalances.pauses == before.pauses && group('kip-848').type == 'consumer'
    explain:
      en: |
        Again {{ stoppedNext }} stopped, and there was no round that everyone had to attend. A partition is handed on
        once its old owner confirms that it has let go.
      zh: 同样只停了 {{ stoppedNext }} 个，而且不再有需要全员到齐的环节。原主人一确认放手，分区就可以交给新主人。

explain:
  en: |
    For the same change, eager stopped {{ stoppedEager }} partitions, cooperative {{ stoppedCooperative }} and KIP-848
    {{ stoppedNext }}. “Every rebalance stops the world” is true only of the first, which is still what the defaults
    give you.

    In production, choose `group.protocol=consumer` on Kafka 4.0 or later, and cooperative-sticky before that. Neither
    changes the delivery guarantee: a new owner still starts from the last commit.
  zh: |
    同样的变化，eager 停了 {{ stoppedEager }} 个分区，协作式停了 {{ stoppedCooperative }} 个，KIP-848 停了 {{ stoppedNext }} 个。“每次再平衡都会全员停顿”只对第一种成立，而它至今仍是默认行为。

    在生产环境中，Kafka 4.0 及以上请选 `group.protocol=consumer`，更早的版本用 cooperative-sticky。两者都不改变投递语义：新主人仍然从上一次提交的位置开始。
