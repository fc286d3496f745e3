# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: replication
order: 30
title:
  en: Every replica down
  zh: 所有副本都宕机
summary:
  en: The first replica to come back does not lead, unless it is known to be complete.
  zh: 最先回来的副本不一定能当 Leader，除非能确定它是完整的。

cluster:
  racks: [a, b, c, a]
topics:
  tickets: { replicas: [[0, 1, 2]], settings: { min.insync.replicas: 2 } }
producers:
  kiosk:

measures:
  tickets:
    is: partition('tickets')

intro:
  en: |
    The topic `tickets` has its replicas on brokers {{ tickets.replicas }}, and
    `min.insync.replicas={{ topic('tickets').minInsyncReplicas }}`. Broker 3 holds none, and stays up.

    Tutorials say that after a total outage, the first replica to restart becomes the leader. Take all three down, and
    see.
  zh: |
    主题 `tickets` 的副本在 Broker {{ tickets.replicas }} 上，`min.insync.replicas={{ topic('tickets').minInsyncReplicas }}`。Broker 3 没有它的副本，会一直在线。

    教程说，全部宕机之后，最先重启的副本会成为 Leader。把三个都停掉，看看是不是这样。

steps:
  - title: { en: One falls behind, zh: 一个落在后面 }
    say:
      en: Two tickets are sold. Then broker 2 is stopped, and three more are sold without it.
      zh: 先卖出两张票。随后 Broker 2 停机，在它缺席时又卖出三张。
    show: replicas
    focus: tickets
    do:
      - producer.start:
          name: kiosk
          stream: { count: 2, recordsPerSecond: 2, value: 'ticket {{n}}' }
      - until: acknowledged == 2
      - node.act: { action: stop, nodeId: 2 }
      - until: broker(2).state == 'stopped'
      - producer.start:
          name: kiosk
          stream: { count: 3, recordsPerSecond: 2, value: 'ticket {{seq:3}}' }
      - until: acknowledged == 5
    check: tickets.logs.logEndOffset == [5, 5, 2]
    explain:
      en: The three logs end at {{ tickets.logs.logEndOffset }}.
      zh: 三个副本的日志末端分别是 {{ tickets.logs.logEndOffset }}。

  - title: { en: The rest go down, zh: 其余的也停了 }
    say:
      en: Broker 1 is stopped, and then broker 0. The kiosk tries to sell another ticket.
      zh: 依次停掉 Broker 1 和 Broker 0。kiosk 还想再卖一张票。
    show: stage
    do:
      - node.act: { action: stop, nodeId: 1 }
      - until: broker(1).state == 'stopped'
      - node.act: { action: stop, nodeId: 0 }
      - until: broker(0).state == 'stopped'
      - producer.send: { name: kiosk, record: { key: seat-6, value: ticket 6 } }
        background: true
      - wait: 3s
    check:
      - tickets.leader == -1 && tickets.isr == [] && tickets.elr.sorted() == [0, 1]
      - producer('kiosk').pending == 1 && producer('kiosk').failed == 0
    explain:
      en: |
        The partition is offline. The send has not failed yet: it waits for up to `delivery.timeout.ms`.

        The ISR is empty, but the controller has noted brokers {{ tickets.elr.sorted() }} as **eligible leader
        replicas** (ELR). Nothing was committed after they left, so they are complete.
      zh: |
        分区已离线。这次发送还没有失败，它最多会等 `delivery.timeout.ms`。

        ISR 空了，但控制器把 Broker {{ tickets.elr.sorted() }} 记为**合格副本**（ELR）：它们离开之后再没有消息被提交，所以它们是完整的。

  - title: { en: The first one back, zh: 第一个回来的 }
    say: { en: Broker 2 starts again., zh: Broker 2 重新启动。 }
    show: stage
    speed: 4
    predict:
      ask:
        en: It is the only replica that is running. Does it lead?
        zh: 它是唯一在运行的副本。它会成为 Leader 吗？
      options:
        - say: { en: No. The partition stays offline., zh: 不会，分区继续离线。 }
          when: tickets.leader == -1
        - say:
            en: Yes, as soon as it has registered.
            zh: 会，一注册完就是。
          when: tickets.leader == 2 && isLeadingAtOnce
        - say:
            en: Yes, once the others have had a while to return.
            zh: 会，但要先等其他副本一段时间。
          when: tickets.leader == 2 && !isLeadingAtOnce
    do:
      - node.act: { action: start, nodeId: 2 }
      - wait: 2s
      - remember: { isLeadingAtOnce: tickets.leader == 2 }
      - wait: 30s
    check: tickets.leader == -1 && broker(2).state == 'running' && !broker(2).fenced
    explain:
      en: |
        Broker 2 is healthy, but in neither the ISR nor the ELR. As leader it would erase
        {{ acknowledged - replica('tickets', 0, 2).logEndOffset }} acknowledged tickets.
      zh: Broker 2 很健康，但既不在 ISR 也不在 ELR 中。它要是当了 Leader，就会抹掉 {{ acknowledged - replica('tickets', 0, 2).logEndOffset }} 张已确认的票。

  - title: { en: An eligible one returns, zh: 合格副本回来了 }
    say:
      en: Broker 1 starts again. Broker 0, the last leader, stays down.
      zh: Broker 1 重新启动。上一任 Leader Broker 0 仍然停着。
    show: replicas
    focus: tickets
    do:
      - node.act: { action: start, nodeId: 1 }
      - until: acknowledged == 6
    check: tickets.leader == 1 && tickets.isr.sorted() == [1, 2] && lost == 0 && records('tickets').length == 6
    explain:
      en: |
        Broker {{ tickets.leader }} leads. Broker 2 caught up from it, the waiting send went through, and all
        {{ records('tickets').length }} tickets are there.
      zh: Broker {{ tickets.leader }} 成为 Leader。Broker 2 从它那里追平，等待中的发送也成功了，{{ records('tickets').length }} 张票一张不少。

explain:
  en: |
    By default Kafka would rather be offline than forget what it acknowledged. It elects from the ISR, then from the
    ELR, and then falls back on the last known leader. It never compares the lengths of logs.

    In production, run `kafka-topics.sh --describe` during an outage, and start first the brokers under `Isr` and
    `Elr`. The ELR is on for new clusters from Kafka 4.1. Without it, only the last member of the ISR can lead.
  zh: |
    默认情况下，Kafka 宁可离线，也不愿忘掉确认过的消息。它先从 ISR 中选，再从 ELR 中选，最后退回到最后已知的 Leader，从不比较日志长短。

    在生产环境中遇到这种故障，先运行 `kafka-topics.sh --describe`，优先启动 `Isr` 和 `Elr` 里列出的 Broker。从 Kafka 4.1 起，新集群默认开启 ELR；没有它时，只有 ISR 的最后一个成员能当 Leader。
