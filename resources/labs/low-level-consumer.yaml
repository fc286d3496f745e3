# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: consuming
order: 140
title:
  en: The low-level consumer
  zh: 低级消费者
summary:
  en: Make each request by hand, and see what poll() does for you.
  zh: 亲手发出每一个请求，看看 poll() 替你做了什么。

topics:
  logs: { replicas: [[0, 1, 2]] }
producers:
  app:
consumers:
  probe: { shape: low-level, stopped: true }

measures:
  probe:
    is: consumer('probe').lowLevel

intro:
  en: |
    Tutorials describe a “low-level API”, in which you find the leader, build a fetch and handle failures yourself. It
    was removed in Kafka 2.0, but every client still makes those requests.

    The **probe** makes them one at a time, and shows each with its response. It belongs to no group.
  zh: |
    教程里讲过一种“低级 API”：自己找 Leader、自己构造拉取请求、自己处理故障。它在 Kafka 2.0 中已被移除，但每个客户端至今仍在发这些请求。

    **probe** 一次只发一个请求，并把请求和响应都展示出来。它不属于任何消费者组。

steps:
  - title: { en: Find the leader, zh: 找到 Leader }
    say:
      en: The app writes a few lines. The probe sends a `Metadata` request, which any broker can answer.
      zh: app 写入几行日志。probe 发出 `Metadata` 请求，任何 Broker 都能回答。
    show: consumers
    focus: probe
    do:
      - producer.start:
          name: app
          stream: { count: 5, value: 'line {{n}}' }
      - until: acknowledged == 5
      - consumer.step: probe
      - until: '!probe.isBusy'
    check: probe.leader.brokerId == 0 && probe.offset == null
    explain:
      en: Broker {{ probe.leader.brokerId }} leads, in leader epoch {{ probe.leader.epoch }}.
      zh: Leader 是 Broker {{ probe.leader.brokerId }}，Leader 纪元为 {{ probe.leader.epoch }}。

  - title: { en: Fetch, zh: 拉取 }
    say:
      en: |
        `ListOffsets` tells the probe where the log starts. Then it sends a `Fetch` for that offset.
      zh: probe 先用 `ListOffsets` 查到日志的起点，再从那个偏移量发出 `Fetch`。
    show: consumers
    focus: probe
    do:
      - consumer.step: probe
      - wait: 1s
      - consumer.step: probe
      - wait: 1s
    check: probe.offset == 5 && groups.length == 0
    explain:
      en: |
        Its next offset is {{ probe.offset }}. Only the probe knows that: a fetch commits nothing.
      zh: 它的下一个偏移量是 {{ probe.offset }}。这只有 probe 自己知道：拉取不会提交任何东西。

  - title: { en: The leader moves, zh: Leader 换了 }
    say:
      en: Broker 1 is made the leader, and more lines are written. The probe fetches from broker 0 as before.
      zh: Broker 1 被选为 Leader，又有几行日志写入。probe 照旧向 Broker 0 拉取。
    show: consumers
    focus: probe
    predict:
      ask:
        en: Broker 0 is a follower now, and has the new lines. What does it do?
        zh: Broker 0 现在是 Follower，也有这些新日志。它会怎么做？
      options:
        - say:
            en: It gets the records for the probe, or serves its own.
            zh: 替 probe 取来消息，或者直接给出自己的那份。
          when: probe.offset > 5
        - say: { en: It answers with an error., zh: 返回一个错误。 }
          when: probe.error != null
      explain:
        en: |
          The fetch names a leader epoch that is over. Brokers pass no fetch on: finding the way is the client's job.
        zh: 这个拉取请求带的是已经过时的 Leader 纪元。Broker 不会转发拉取请求，找路是客户端自己的事。
    do:
      - topic.reassign: { topic: logs, partition: 0, replicas: [1, 0, 2] }
      - topic.elect: { topic: logs, election: preferred }
      - producer.start:
          name: app
          stream: { count: 3, value: 'line {{seq:6}}' }
      - until: acknowledged == 8
      - consumer.step: probe
        if: probe.next == 'build-request'
      - consumer.step: probe
      - wait: 1s
    check: probe.error == 'FENCED_LEADER_EPOCH' && probe.offset == 5 && replica('logs', 0, 0).logEndOffset == 8
    explain:
      en: The answer is `FENCED_LEADER_EPOCH`, and the probe is still at offset {{ probe.offset }}.
      zh: 响应是 `FENCED_LEADER_EPOCH`，probe 仍停在偏移量 {{ probe.offset }}。

  - title: { en: Find it again, zh: 重新找到它 }
    say:
      en: |
        The probe asks for metadata again. With `OffsetForLeaderEpoch` it checks that the new leader has all that it
        has read, and then it fetches.
      zh: probe 重新查询元数据，用 `OffsetForLeaderEpoch` 确认自己读过的内容新 Leader 都有，然后继续拉取。
    show: consumers
    focus: probe
    do:
      - consumer.step: probe
      - wait: 1s
      - consumer.step: probe
        if: probe.next == 'build-request'
      - consumer.step: probe
      - wait: 1s
    check: probe.leader.brokerId == 1 && probe.offset == 8 && probe.error == null
    explain:
      en: |
        It reads from broker {{ probe.leader.brokerId }} now, and has reached offset {{ probe.offset }}. Offsets are
        the same on every replica.
      zh: 它现在从 Broker {{ probe.leader.brokerId }} 读取，已到达偏移量 {{ probe.offset }}。偏移量在每个副本上都是一致的。

explain:
  en: |
    Today's consumer does all of this inside `poll()`.

    In production, when you want to choose the partitions and offsets yourself, call `assign()` and `seek()` in place
    of `subscribe()`. The client still follows the leader for you, but there are no rebalances, so nobody takes over
    if your process dies.
  zh: |
    如今的消费者在 `poll()` 内部就把这些全做了。

    在生产环境中，想自己指定分区和偏移量，就用 `assign()` 加 `seek()` 代替 `subscribe()`。客户端仍会替你跟踪 Leader，但不再有再平衡，进程挂了也就没人接手。
