# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: replication
order: 80
title:
  en: When the controller dies
  zh: 控制器宕机时
summary:
  en: Another takes over, as long as a majority is left. Records never pass through it.
  zh: 只要多数节点还在，就会有别人接任。消息从不经过控制器。

cluster:
  combined: true
topics:
  events: { replicas: [[0, 1, 2], [1, 2, 0], [2, 0, 1]] }
producers:
  app: { settings: { acks: 1 } }

measures:
  leaders:
    say: { en: Leaders of the partitions, zh: 各分区的 Leader }
    is: topic('events').partitions.leader

intro:
  en: |
    The **controller** keeps the cluster's metadata, and chooses partition leaders. Tutorials say that it is the first
    broker to register in ZooKeeper. Today a quorum of controllers elects one of its own, by majority (KRaft).

    Here each of {{ brokers.length }} nodes is both a broker and a voter, and node {{ controller.id }} is the active
    controller. Brokerlab models the outcome of their vote, and not its messages.
  zh: |
    **控制器**保管集群的元数据，并为分区选择 Leader。教程说它是第一个在 ZooKeeper 里注册的 Broker；如今则由一组控制器节点按多数票从自己中间选出（KRaft）。

    这里的 {{ brokers.length }} 个节点既是 Broker 又有投票权，当前的活跃控制器是节点 {{ controller.id }}。Brokerlab 只模拟投票的结果，不模拟投票的消息。

steps:
  - title: { en: The controller is killed, zh: 控制器被终止 }
    say:
      en: Node {{ controller.id }} dies. It also leads one of the partitions.
      zh: 节点 {{ controller.id }} 宕机。它同时还是一个分区的 Leader。
    show: stage
    speed: 4
    do:
      - remember: { first: controller, killedAtMs: now }
      - node.act: { action: kill, nodeId: =first.id }
      - until: controller.id >= 0 && controller.id != first.id
      - remember: { electedMs: now - killedAtMs }
      - until: '!leaders.includes(first.id)'
      - remember: { movedMs: now - killedAtMs }
    check: controller.epoch > first.epoch && movedMs > electedMs && leaders.every(id => id >= 0)
    explain:
      en: |
        After {{ round(electedMs / 1000) }} seconds node {{ controller.id }} took over, in epoch
        {{ controller.epoch }}. It then waited out the dead broker's session, and had moved its partition after
        {{ round(movedMs / 1000) }} seconds.
      zh: |
        {{ round(electedMs / 1000) }} 秒后节点 {{ controller.id }} 接任，纪元为 {{ controller.epoch }}。它又等到宕机 Broker 的会话过期，在第 {{ round(movedMs / 1000) }} 秒迁走了那个分区的 Leader。

  - title: { en: The majority is gone, zh: 多数派没了 }
    say:
      en: |
        The new controller, node {{ controller.id }}, is killed too. One node is left, with a full copy of every
        partition.
      zh: 新的控制器节点 {{ controller.id }} 也被强制终止。只剩一个节点，它有每个分区的完整副本。
    show: stage
    speed: 4
    predict:
      ask: { en: What does the last node do?, zh: 最后这个节点会怎么做？ }
      options:
        - say:
            en: It becomes the controller, and leads every partition.
            zh: 成为控制器，并接管所有分区。
          when: controller.id >= 0
        - say:
            en: It runs on, and no leader changes.
            zh: 继续运行，但任何 Leader 都不会变。
          when: controller.id == -1 && leaders == leadersBefore && brokers.some(b => b.state == 'running')
        - say:
            en: It shuts down, since there is no controller.
            zh: 因为没有控制器而自行关闭。
          when: brokers.every(b => b.state != 'running')
    do:
      - remember: { second: controller.id, leadersBefore: leaders }
      - node.act: { action: kill, nodeId: =second }
      - wait: 20s
      - remember: { survivor: brokers.find(b => b.state == 'running').id }
    check: controller.id == -1 && leaders.includes(second)
    explain:
      en: |
        One vote of three is no majority. With no controller, the metadata is frozen: the leaders are still
        {{ leaders }}, although broker {{ second }} is dead.
      zh: 三票中的一票不算多数。没有控制器，元数据就冻结了：Leader 仍然是 {{ leaders }}，尽管 Broker {{ second }} 已经宕机。

  - title: { en: Writes without a controller, zh: 没有控制器时的写入 }
    say:
      en: The app writes with `acks=1` to a partition that the survivor leads, and to one that the dead broker led.
      zh: app 用 `acks=1` 分别写入幸存者领导的分区，以及宕机 Broker 领导的分区。
    show: stage
    do:
      - producer.send:
          { name: app, record: { partition: '=leaders.indexOf(survivor)', value: to the living } }
      - producer.send: { name: app, record: { partition: '=leaders.indexOf(second)', value: to the dead } }
        background: true
      - wait: 3s
    check:
      - producer('app').acknowledged == 1 && producer('app').pending == 1
      - topic('events').partitions.every(p => p.highWatermark == 0)
    explain:
      en: |
        The first is acknowledged, since records do not pass through the controller. It cannot be read yet, because
        the dead follower cannot be taken out of the ISR. The second has nowhere to go.
      zh: 第一条得到了确认，因为消息不经过控制器；但它还读不到，因为没人能把宕机的 Follower 移出 ISR。第二条则无处可去。

  - title: { en: A majority again, zh: 多数派恢复 }
    say:
      en: Node {{ first.id }} starts again.
      zh: 节点 {{ first.id }} 重新启动。
    show: stage
    speed: 4
    do:
      - node.act: { action: start, nodeId: =first.id }
      - until: producer('app').pending == 0 && topic('events').partitions.sum(p => p.highWatermark) == 2
    check: controller.id >= 0 && !leaders.includes(second) && producer('app').acknowledged == 2 && lost == 0
    explain:
      en: |
        Node {{ controller.id }} is the controller, in epoch {{ controller.epoch }}. The leaders are {{ leaders }},
        and both records can be read.
      zh: 节点 {{ controller.id }} 成为控制器，纪元为 {{ controller.epoch }}。各分区的 Leader 是 {{ leaders }}，两条消息都可以读到了。

explain:
  en: |
    “Three replicas survive two failures” is about data. To react to a failure, the cluster also needs a majority of
    its controllers.

    In production, run three or five controllers on nodes of their own, in different racks. Three survive the loss of
    one, and five of two.
  zh: |
    “三个副本能扛住两次故障”说的是数据。要对故障做出反应，集群还需要多数控制器在线。

    在生产环境中，用独立的节点运行三个或五个控制器，并分布在不同机架。三个能承受一个故障，五个能承受两个。
