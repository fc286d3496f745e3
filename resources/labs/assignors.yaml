# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 20
title:
  en: Six partitions, six consumers, three idle
  zh: 六个分区、六个消费者，三个闲着
summary:
  en: On topics of 1, 2 and 3 partitions, the assignor decides who works.
  zh: 三个主题各有 1、2、3 个分区，谁干活由分配器决定。

topics:
  refunds: { partitions: 1, replicationFactor: 3 }
  payments: { partitions: 2, replicationFactor: 3 }
  orders: { partitions: 3, replicationFactor: 3 }
consumers:
  c1: &member { group: audit, topics: [refunds, payments, orders], stopped: true }
  c2: *member
  c3: *member
  c4: *member
  c5: *member
  c6: *member

choices:
  assignor:
    say:
      en: The partition.assignment.strategy of all six
      zh: 六个消费者的 partition.assignment.strategy
    options:
      unchanged:
        en: As each has it (by default, range)
        zh: 保持各自的设置（默认是 range）
      roundrobin: { en: RoundRobinAssignor, zh: RoundRobinAssignor（轮询） }
      sticky: { en: StickyAssignor, zh: StickyAssignor（粘性） }
      cooperative-sticky:
        en: CooperativeStickyAssignor
        zh: CooperativeStickyAssignor（协作式粘性）

measures:
  loads:
    say: { en: Partitions of c1 to c6, zh: c1 到 c6 各自的分区数 }
    is: consumers.map(c => c.assignment.length)
  isSettled:
    is: group('audit').state == 'Stable' && !group('audit').rebalances.isRunning && loads.sum() == 6 && consumers.every(c => c.state != 'joining')
  loadsOfSix:
    say: { en: 'Partitions of each, while there are six', zh: 六个成员都在时各自的分区数 }
  moved:
    say: { en: Partitions moved when one left, zh: 成员离开时易主的分区 }

intro:
  en: |
    The group **audit** reads three topics: `refunds` with one partition, `payments` with two and `orders` with three.
    That makes six, so the team runs six consumers, as a tutorial told them to.

    An **assignor** decides who gets what. Nobody has chosen one.
  zh: |
    消费者组 **audit** 读取三个主题：`refunds` 一个分区，`payments` 两个，`orders` 三个。一共六个，于是团队照着教程启动了六个消费者。

    谁分到什么，由**分配器**决定。没有人指定过它。

steps:
  - title: { en: The ideal six, zh: “理想”的六个 }
    say:
      en: All six start, and subscribe to all three topics.
      zh: 六个消费者全部启动，都订阅这三个主题。
    show: groups
    focus: audit
    speed: 0.25
    predict:
      ask:
        en: How many of the six get no partition at all?
        zh: 六个之中，有几个一个分区也分不到？
      number: group('audit').idleMembers
      explain:
        en: |
          The default is the range assignor. It deals out each topic separately, and starts from the first member
          every time.
        zh: 默认的是 range 分配器。它逐个主题单独分配，而且每次都从第一个成员分起。
    do:
      - consumer.change: { name: c1, settings: &chosen { partition.assignment.strategy: =assignor } }
        if: assignor != 'unchanged'
      - consumer.change: { name: c2, settings: *chosen }
        if: assignor != 'unchanged'
      - consumer.change: { name: c3, settings: *chosen }
        if: assignor != 'unchanged'
      - consumer.change: { name: c4, settings: *chosen }
        if: assignor != 'unchanged'
      - consumer.change: { name: c5, settings: *chosen }
        if: assignor != 'unchanged'
      - consumer.change: { name: c6, settings: *chosen }
        if: assignor != 'unchanged'
      - consumer.start: c1
      - consumer.start: c2
      - consumer.start: c3
      - consumer.start: c4
      - consumer.start: c5
      - consumer.start: c6
      - until: group('audit').members.length == 6 && isSettled
      - wait: 1s
      - until: isSettled
      - remember: { loadsOfSix: loads, movedBefore: group('audit').rebalances.movedPartitions }
    check:
      - loads == [3, 2, 1, 0, 0, 0] && group('audit').assignor == 'range'
      - consumer('c1').assignment.partition == [0, 0, 0]
    explain:
      en: The members hold {{ loads }} partitions. The first has partition 0 of every topic.
      zh: 各成员持有的分区数是 {{ loads }}。第一个成员拿到了每个主题的分区 0。

  - title: { en: One leaves, zh: 走了一个 }
    say:
      en: The first member is stopped. Its partitions must move. Watch whether any others do.
      zh: 停掉第一个成员。它的分区必须易主，看看别的分区动不动。
    show: groups
    focus: audit
    speed: 0.25
    do:
      - remember: { orphaned: consumer('c1').assignment.length }
      - consumer.stop: c1
      - until: group('audit').members.length == 5 && isSettled
      - remember: { moved: group('audit').rebalances.movedPartitions - movedBefore }
    check: orphaned == 3 && moved == 6
    explain:
      en: |
        It held {{ orphaned }} partitions, but {{ moved }} changed hands. Range does not look at who had what, so
        everyone moved up one place.
      zh: 它只持有 {{ orphaned }} 个分区，却有 {{ moved }} 个分区易主。range 不管原来谁拿着什么，于是所有人都往前挪了一位。

  - title: { en: It comes back, zh: 它又回来了 }
    say: { en: The first member starts again., zh: 第一个成员重新启动。 }
    show: groups
    focus: audit
    speed: 0.25
    do:
      - consumer.start: c1
      - until: group('audit').members.length == 6 && isSettled
    check: loads == [3, 2, 1, 0, 0, 0]
    explain:
      en: The loads are {{ loads }} again. The imbalance is no accident, and a restart does not cure it.
      zh: 各成员的分区数又回到 {{ loads }}。这种不均衡不是偶然，重启也治不好。

explain:
  en: |
    **Range** gives one member the same partition number of each topic, which helps to join topics with equal counts.
    **Round-robin** deals all partitions out like cards. **Sticky** balances too, and then leaves as many as it can
    where they were. **Cooperative-sticky** reaches the same result with less stopping.

    In production, use cooperative-sticky for a group that reads several unrelated topics. Under
    `group.protocol=consumer` the broker assigns instead, with `uniform` or `range`.
  zh: |
    **range** 把各主题中编号相同的分区交给同一个成员，便于对分区数相同的主题做关联。**round-robin** 像发牌一样轮流分配所有分区。**sticky** 同样追求均衡，并尽量让分区留在原主人手里。**cooperative-sticky** 的结果相同，但停顿更少。

    在生产环境中，读取多个互不相关主题的消费者组宜用 cooperative-sticky。若使用 `group.protocol=consumer`，则改由 Broker 用 `uniform` 或 `range` 来分配。

goals:
  - say: { en: Each of the six has one partition, zh: 六个消费者各有一个分区 }
    check: loadsOfSix == [1, 1, 1, 1, 1, 1] && loads == loadsOfSix
  - say:
      en: When one leaves, only its own partition moves
      zh: 有成员离开时，只有它自己的分区易主
    check: moved == orphaned

hints:
  - en: One assignor looks at all the topics together. Two more also remember who had what.
    zh: 有一种分配器会把所有主题放在一起考虑，还有两种连原来的归属也记得。
  - en: Try round-robin first, and see which goal it misses.
    zh: 先试试 round-robin，看它达不到哪个目标。

solution:
  say:
    en: |
      A sticky assignor gives loads of {{ loadsOfSix }}, and moves just {{ moved }} partition when a member leaves.
      Round-robin balances as well, but deals everything anew each time.
    zh: sticky 类分配器给出的分区数是 {{ loadsOfSix }}，成员离开时只移动 {{ moved }} 个分区。round-robin 也能均衡，但每次都全部重新发牌。
  change:
    choices: { assignor: cooperative-sticky }
  others:
    - choices: { assignor: sticky }
    - consumers:
        c1: &next { settings: { group.protocol: consumer } }
        c2: *next
        c3: *next
        c4: *next
        c5: *next
        c6: *next
  wrong:
    - choices: { assignor: roundrobin }
    - consumers: { c1: { settings: { partition.assignment.strategy: 'sticky,range' } } }
