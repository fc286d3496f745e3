# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 50
title:
  en: The ghost member
  zh: 幽灵成员
summary:
  en: A killed consumer is back in seconds, and the whole group stands still for much longer.
  zh: 被强制终止的消费者几秒就回来了，整个组却停了很久。

topics:
  alerts: { partitions: 2, replicationFactor: 3 }
producers:
  monitor: { settings: { lab.partitioner: round-robin } }
consumers:
  pager-1: &pager
    group: paging
    commit: after-work
    settings: { session.timeout.ms: 45000, heartbeat.interval.ms: 3000 }
  pager-2: *pager

measures:
  paged:
    say: { en: Alerts handled, zh: 已处理的告警 }
    is: rows('paging').value.unique().length
  areBothReading:
    is: consumers.every(c => c.state == 'running' && c.assignment.length == 1)
  waitedMs:
    say: { en: Milliseconds until both read again, zh: 两者都恢复读取所用的毫秒数 }

intro:
  en: |
    Two pagers share the topic `alerts`. A consumer that closes cleanly tells its coordinator that it is leaving. One
    that is killed tells nobody, and stays a member until its **session** runs out.

    Both have Kafka's default, `session.timeout.ms=45000`.
  zh: |
    两个消费者共同处理主题 `alerts`。正常关闭的消费者会告诉协调器自己要走；被强制终止的则来不及说，在**会话**过期之前一直算作成员。

    两者都使用 Kafka 的默认值 `session.timeout.ms=45000`。

predict:
  ask:
    en: One pager is killed, and is started again ten seconds later. What happens then?
    zh: 一个消费者被强制终止，十秒后重新启动。接下来会怎样？
  options:
    - say:
        en: It takes its partition back, and goes on.
        zh: 它拿回自己的分区，继续工作。
      when: waitedMs < 5000
    - say:
        en: It has to wait, while the other pager goes on.
        zh: 它得等一阵，另一个消费者照常工作。
      when: waitedMs >= 5000 && heldMeanwhile > 0
    - say:
        en: It has to wait, and the healthy pager stops too.
        zh: 它得等一阵，连健康的那个也停了下来。
      when: waitedMs >= 5000 && heldMeanwhile == 0

steps:
  - title: { en: kill -9, zh: kill -9 }
    say:
      en: Alerts come in steadily. The first pager is killed.
      zh: 告警源源不断。第一个消费者被强制终止。
    show: groups
    focus: paging
    speed: 4
    do:
      - producer.start:
          name: monitor
          stream: { count: 20, recordsPerSecond: 1, value: 'alert {{n}}' }
      - until: processed >= 4 && group('paging').totalLag == 0
      - consumer.crash: pager-1
      - wait: 10s
    check: group('paging').members.length == 2 && group('paging').state == 'Stable' && group('paging').totalLag > 0
    explain:
      en: |
        The group still counts {{ group('paging').members.length }} members, and calls itself stable. A dead one owns
        a partition, and {{ group('paging').totalLag }} alerts wait there.
      zh: 消费者组仍然认为自己有 {{ group('paging').members.length }} 个成员，状态稳定。一个分区归死去的成员所有，那里有 {{ group('paging').totalLag }} 条告警在等待。

  - title: { en: It starts again, zh: 它重新启动 }
    say:
      en: |
        The new process joins under a new member id. That sets off a rebalance, which waits for every member to
        rejoin.
      zh: 新进程以新的成员 ID 加入。这会触发再平衡，而再平衡要等所有成员重新加入。
    show: groups
    focus: paging
    do:
      - remember: { restartedAtMs: now }
      - consumer.start: pager-1
      - until: areBothReading
        within: 5s
        mayFail: true
      - remember: { heldMeanwhile: consumer('pager-2').assignment.length }
    check: group('paging').members.length == 3 && group('paging').state == 'PreparingRebalance' && heldMeanwhile == 0
    explain:
      en: |
        Two processes, and {{ group('paging').members.length }} members. The healthy pager has given up its partition,
        and both wait for a ghost that will never rejoin. Until then the coordinator still lists the old assignment.
      zh: 两个进程，却有 {{ group('paging').members.length }} 个成员。健康的消费者已经交出了分区，两者都在等一个永远不会回来的幽灵。在此之前，协调器列出的仍是旧的分配。

  - title: { en: The session ends, zh: 会话到期 }
    say:
      en: Nothing can happen until the coordinator gives up on the ghost.
      zh: 在协调器放弃这个幽灵之前，什么都不会发生。
    show: groups
    focus: paging
    speed: 16
    do:
      - until: areBothReading
      - remember: { waitedMs: now - restartedAtMs }
      - until: producer('monitor').acknowledged == 20 && group('paging').totalLag == 0
    check: waitedMs > 30000 && group('paging').members.length == 2 && paged == 20
    explain:
      en: |
        Reading resumed {{ round(waitedMs / 1000) }} seconds after the restart. All {{ paged }} alerts were handled,
        but late.
      zh: 重启 {{ round(waitedMs / 1000) }} 秒之后才恢复读取。{{ paged }} 条告警都处理了，只是迟了。

explain:
  en: |
    Older tutorials blame ZooKeeper's timeout for this. ZooKeeper is gone, and the ghost is not: it lasts one session.

    In production, stop consumers with a signal that lets them call `close()`. For crashes, give each instance a name
    that survives a restart, such as its pod's name in a StatefulSet.
  zh: |
    老教程把这归咎于 ZooKeeper 的超时。ZooKeeper 没了，幽灵还在：它会存在一个会话那么久。

    在生产环境中，停止消费者时要让它有机会调用 `close()`。为了应对崩溃，给每个实例一个重启后不变的名字，例如 StatefulSet 中的 Pod 名。

goals:
  - say:
      en: Both pagers read again within five seconds of the restart
      zh: 重启后五秒内，两个消费者都恢复读取
    check: waitedMs < 5000
  - say: { en: Every alert is handled, zh: 每条告警都得到处理 }
    check: paged == 20

hints:
  - en: Either the ghost must go sooner, or the coordinator must recognise the new process as the same member.
    zh: 要么让幽灵早点消失，要么让协调器认出新进程就是原来的成员。
  - en: Look at `group.instance.id`, which must differ between members, or at `session.timeout.ms`.
    zh: 看看 `group.instance.id`（每个成员必须不同），或者 `session.timeout.ms`。

solution:
  say:
    en: |
      With a `group.instance.id`, a pager is a **static member**. The new process takes its ghost's place in
      {{ waitedMs }} ms, with no rebalance. A shorter session works too, but then a long pause can get a healthy
      member thrown out.
    zh: 配置 `group.instance.id` 后，消费者就是**静态成员**。新进程只用 {{ waitedMs }} 毫秒就顶替了自己的幽灵，无需再平衡。缩短会话也行，但那样一次较长的停顿就可能让健康成员被踢出。
  change:
    consumers:
      pager-1: { settings: { group.instance.id: pager-1 } }
      pager-2: { settings: { group.instance.id: pager-2 } }
  others:
    - consumers:
        pager-1: &short { settings: { session.timeout.ms: 8000 } }
        pager-2: *short
  wrong:
    - consumers:
        pager-1: &next
          settings: { group.protocol: consumer, session.timeout.ms: null, heartbeat.interval.ms: null }
        pager-2: *next
    - consumers:
        pager-1: &cooperative { settings: { partition.assignment.strategy: cooperative-sticky } }
        pager-2: *cooperative
