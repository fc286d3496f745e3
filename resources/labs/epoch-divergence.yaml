# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 60
title:
  en: 'Leader epochs: two records at one offset'
  zh: Leader 纪元：同一偏移量，两条消息
summary:
  en: Before Kafka 0.11, two replicas could be “in sync” and hold different records.
  zh: 在 Kafka 0.11 之前，两个副本可以既“同步”，又存着不同的消息。

cluster:
  settings: { lab.replica.truncation: high-watermark }
topics:
  seats:
    replicas: [[0, 1]]
    settings: { min.insync.replicas: 1, unclean.leader.election.enable: true }
producers:
  desk:

measures:
  onZero:
    say: { en: Broker 0's log, zh: Broker 0 的日志 }
    is: records('seats', 0, 0).value
  onOne:
    say: { en: Broker 1's log, zh: Broker 1 的日志 }
    is: records('seats', 0, 1).value

intro:
  en: |
    More history. `lab.replica.truncation=high-watermark` again stands for Kafka before 0.11, when unclean election
    was also on by default.

    The **desk** writes who gets a seat on a flight. In the last lab, cutting at the high watermark removed too much.
    This time it removes too little.
  zh: |
    继续讲历史。`lab.replica.truncation=high-watermark` 仍然代表 0.11 之前的 Kafka，那时 unclean 选举也是默认开启的。

    **desk** 记录航班上的一个座位归谁。上一个实验里，按高水位截断截得太多；这一次则是截得太少。

steps:
  - title: { en: Alice gets the seat, zh: 座位给了 Alice }
    say:
      en: The booking is acknowledged with `acks=all`.
      zh: 这次订座以 `acks=all` 得到确认。
    show: replicas
    focus: seats
    speed: 4
    do:
      - producer.send: { name: desk, record: { key: 12A, value: Alice } }
      - wait: 6s
    check: onZero == ['Alice'] && onOne == ['Alice']
    explain:
      en: Both replicas have {{ onZero }} at offset 0.
      zh: 两个副本的偏移量 0 上都是 {{ onZero }}。

  - title: { en: Both go down, zh: 两个都宕机 }
    say:
      en: |
        Broker 0's process dies. Broker 1 loses power, and with it what was not flushed. It is the first to come back.
      zh: Broker 0 的进程崩溃。Broker 1 断电，未刷盘的数据随之消失，而它偏偏先恢复。
    show: stage
    speed: 4
    do:
      - node.act: { action: kill, nodeId: 0 }
      - node.act: { action: power-off, nodeId: 1 }
      - node.act: { action: start, nodeId: 1 }
      - until: leader('seats') == 1 && broker(0).fenced
      - wait: 500ms
    check: onOne == [] && lost == 1
    explain:
      en: Broker 1 leads with an empty log. Alice's booking is only on broker 0, which is down.
      zh: Broker 1 带着一份空日志成为 Leader。Alice 的订座只存在于停机的 Broker 0 上。

  - title: { en: Bob gets the seat, zh: 座位又给了 Bob }
    say:
      en: The desk books the seat again. Then broker 0 starts, and follows broker 1.
      zh: desk 又把这个座位订了出去。随后 Broker 0 启动，开始跟随 Broker 1。
    show: replicas
    focus: seats
    predict:
      ask:
        en: What does broker 0 hold at offset 0, once it is back in the ISR?
        zh: Broker 0 回到 ISR 之后，它的偏移量 0 上是什么？
      options:
        - say:
            en: Bob. A replica in the ISR is a copy of its leader.
            zh: Bob。ISR 中的副本就是 Leader 的拷贝。
          when: onZero == ['Bob']
        - say:
            en: Alice, with Bob after her.
            zh: Alice，后面跟着 Bob。
          when: onZero == ['Alice', 'Bob']
        - say:
            en: Alice, and it never gets Bob.
            zh: Alice，而且永远收不到 Bob。
          when: onZero == ['Alice']
    do:
      - producer.send: { name: desk, record: { key: 12A, value: Bob } }
      - node.act: { action: start, nodeId: 0 }
      - until: partition('seats').isr.length == 2
      - wait: 2s
    check: onZero == ['Alice'] && onOne == ['Bob']
    explain:
      en: |
        Broker 0's high watermark covered its whole log, so it cut nothing and fetched from offset 1. It holds
        {{ onZero }}, its leader holds {{ onOne }}, and both are in the ISR.
      zh: Broker 0 的高水位覆盖了整份日志，所以它什么都没截，直接从偏移量 1 开始拉取。它存的是 {{ onZero }}，Leader 存的是 {{ onOne }}，两者却都在 ISR 中。

  - title: { en: It depends who leads, zh: 答案取决于谁是 Leader }
    say:
      en: Leadership goes back to broker 0, the preferred replica, as it does routinely.
      zh: Leader 照例交还给首选副本 Broker 0。
    show: records
    focus: seats
    do:
      - remember: { readBefore: records('seats').value }
      - topic.elect: { topic: seats, election: preferred }
        mayFail: true
      - wait: 2s
    check: readBefore == ['Bob'] && records('seats').value == ['Alice']
    explain:
      en: |
        A moment ago a reader got {{ readBefore }}. Now it gets {{ records('seats').value }}, from the same offset.
      zh: 刚才读到的是 {{ readBefore }}，现在同一个偏移量上读到的却是 {{ records('seats').value }}。

explain:
  en: |
    An offset alone does not name a record. An offset and a leader epoch do: Alice was written in one epoch, and Bob
    in a later one.

    Epochs make replicas agree, and do not bring back what the new leader lacks. For that, in production, leave
    unclean election off and keep replicas on separate power.
  zh: |
    光凭偏移量确定不了一条消息，偏移量加上 Leader 纪元才行：Alice 写在一个纪元，Bob 写在更晚的纪元。

    纪元能让副本保持一致，却找不回新 Leader 缺少的消息。要做到后者，生产环境中应关闭 unclean 选举，并让各副本使用独立的供电。

goals:
  - say: { en: Both replicas hold the same records, zh: 两个副本的消息完全相同 }
    check: onZero == onOne
  - say: { en: Bob's booking is the last in both, zh: 两边的最后一条都是 Bob 的订座 }
    check: onZero.at(-1) == 'Bob' && onOne.at(-1) == 'Bob'
locked: [topics.seats.settings.unclean.leader.election.enable]

hints:
  - en: Broker 0 needs a way to ask where its history and the leader's part.
    zh: Broker 0 需要一种办法，问清自己的历史从哪里开始与 Leader 分叉。
  - en: Change `lab.replica.truncation`. Then see whether you can save Alice too.
    zh: 修改 `lab.replica.truncation`。然后再看看能不能把 Alice 也保住。

solution:
  say:
    en: |
      With leader epochs, broker 0 learns that its epoch ended at offset 0, cuts Alice and fetches Bob. Both logs hold
      {{ onZero }}. **The logs agree, but Alice's booking is still lost.** Here only `flush.messages=1` would have
      saved it.
    zh: 有了 Leader 纪元，Broker 0 得知自己那个纪元在偏移量 0 就结束了，于是截掉 Alice，拉取 Bob。两份日志都是 {{ onZero }}。**日志一致了，但 Alice 的订座仍然丢了**。在这个故事里，只有 `flush.messages=1` 能保住它。
  change:
    cluster: { settings: { lab.replica.truncation: leader-epoch } }
  others:
    - topics: { seats: { settings: { flush.messages: 1 } } }
    - cluster: { settings: { lab.replica.truncation: leader-epoch } }
      topics: { seats: { settings: { flush.messages: 1 } } }
  wrong:
    - cluster: { settings: { replica.high.watermark.checkpoint.interval.ms: 100 } }
    - producers: { desk: { settings: { acks: all, enable.idempotence: true } } }
