# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 50
title:
  en: 'Leader epochs: the record that was cut'
  zh: Leader 纪元：被截掉的消息
summary:
  en: Before Kafka 0.11, a follower that restarted could throw an acknowledged record away.
  zh: 在 Kafka 0.11 之前，重启的 Follower 可能把已确认的消息扔掉。

cluster:
  settings: { lab.replica.truncation: high-watermark }
topics:
  transfers: { replicas: [[0, 1]], settings: { min.insync.replicas: 1 } }
producers:
  bank:

measures:
  follower:
    is: replica('transfers', 0, 1)
  heldAfterRestart:
    say: { en: Transfers on the follower after its restart, zh: Follower 重启后保有的转账 }

intro:
  en: |
    This lab is history. The setting `lab.replica.truncation=high-watermark` is not Kafka's: it makes these brokers
    act as Kafka did before 0.11.

    A replica that restarted could not tell which of its newest records the leader also had. So it cut its log back to
    its own high watermark, and fetched the rest again. The **bank** writes with `acks=all` to two replicas.
  zh: |
    这个实验讲的是历史。`lab.replica.truncation=high-watermark` 不是 Kafka 的设置，它让这些 Broker 按 0.11 之前的方式行事。

    那时，重启的副本无法判断自己最新的消息 Leader 是否也有，于是把日志截断到自己的高水位，再重新拉取。**bank** 用 `acks=all` 写入两个副本。

steps:
  - title: { en: An old transfer, zh: 一笔早先的转账 }
    say:
      en: The first transfer is written, and both brokers have time to save their high watermarks.
      zh: 写入第一笔转账，两个 Broker 都有充足的时间保存各自的高水位。
    show: replicas
    focus: transfers
    speed: 4
    do:
      - producer.send: { name: bank, record: { value: transfer 1 } }
      - wait: 6s
    check: follower.logEndOffset == 1 && follower.highWatermark == 1
    explain:
      en: The follower's log end and high watermark are both {{ follower.highWatermark }}.
      zh: Follower 的日志末端和高水位都是 {{ follower.highWatermark }}。

  - title: { en: One step behind, zh: 慢了一步 }
    say:
      en: A second transfer is acknowledged. At that very moment, the follower's fetches stall.
      zh: 第二笔转账得到确认。就在这一刻，Follower 的拉取停滞了。
    show: replicas
    focus: transfers
    speed: 0.05
    do:
      - producer.send: { name: bank, record: { value: transfer 2 } }
      - net.stall: 1
    check: acknowledged == 2 && follower.logEndOffset == 2 && follower.highWatermark == 1
    explain:
      en: |
        The follower has {{ follower.logEndOffset }} records, but its high watermark is {{ follower.highWatermark }}.
        It learns of a new one only from the answer to a later fetch.
      zh: Follower 已有 {{ follower.logEndOffset }} 条消息，高水位却还是 {{ follower.highWatermark }}。新的高水位要等之后某次拉取的响应才能得知。

  - title: { en: The follower restarts, zh: Follower 重启 }
    say:
      en: Broker 1 is killed, and starts again. Its files are unharmed.
      zh: Broker 1 被强制终止后重启，它的文件完好无损。
    show: replicas
    focus: transfers
    speed: 0.25
    predict:
      ask:
        en: How many records does its log hold once it is running?
        zh: 它恢复运行后，日志里有几条消息？
      number: follower.logEndOffset
    do:
      - node.act: { action: kill, nodeId: 1 }
      - node.act: { action: start, nodeId: 1 }
      - until: broker(1).state == 'running' && !broker(1).fenced
      - wait: 500ms
      - remember: { heldAfterRestart: follower.logEndOffset }
    check: heldAfterRestart == 1 && partition('transfers').isr.includes(1)
    explain:
      en: |
        It cut the second transfer, meaning to fetch it again. And it is still in the ISR, as the controller of those
        days allowed.
      zh: 它截掉了第二笔转账，打算重新拉取。而且它仍在 ISR 中，当年的控制器允许这样。

  - title: { en: The leader dies first, zh: Leader 抢先宕机 }
    say:
      en: Before that fetch gets through, broker 0 is killed. Later it starts again.
      zh: 还没来得及重新拉取，Broker 0 就被强制终止了。过一会儿它再启动。
    show: ledger
    speed: 4
    do:
      - node.act: { action: kill, nodeId: 0 }
      - net.heal
      - until: broker(0).fenced
      - node.act: { action: start, nodeId: 0 }
      - until: partition('transfers').isr.length == 2
      - wait: 1s
    check: lost == 1 && leader('transfers') == 1 && partition('transfers').logs.logEndOffset == [1, 1]
    explain:
      en: |
        Broker 1 was elected cleanly, and broker 0 cut its own copy to match. A transfer that was acknowledged with
        `acks=all` is on neither, and no disk failed.
      zh: Broker 1 经正常选举成为 Leader，Broker 0 为了与它一致也截掉了自己那份。一笔用 `acks=all` 确认过的转账，在两边都不见了，而没有任何磁盘出过故障。

explain:
  en: |
    A follower's high watermark trails its leader's, so it is the wrong place to cut. KIP-101 gave each leader's term
    a number, the **leader epoch**, and stamped it on every batch. A follower now tells the leader its last epoch, and
    cuts only what the leader says has diverged.

    In production there is nothing to set: every current Kafka works that way. You can see its notes in each
    partition's `leader-epoch-checkpoint` file.
  zh: |
    Follower 的高水位总是落后于 Leader，拿它当截断点是错的。KIP-101 给每一任 Leader 一个编号，即 **Leader 纪元**，并写进每个批次。如今 Follower 会把自己最后的纪元告诉 Leader，只截掉 Leader 指出的分叉部分。

    生产环境中无需任何设置，现在的 Kafka 都是这样工作的。每个分区目录里的 `leader-epoch-checkpoint` 文件就是它的记录。

goals:
  - say:
      en: The follower keeps both transfers through its restart
      zh: Follower 重启后仍保有两笔转账
    check: heldAfterRestart == 2
  - say: { en: Both are on both replicas in the end, zh: 最终两个副本上都有这两笔转账 }
    check: lost == 0 && [0, 1].every(id => records('transfers', 0, id).length == 2)

hints:
  - en: The record was on both disks. It was the rule for cutting that lost it.
    zh: 这条消息本来在两块磁盘上都有，是截断规则把它弄丢的。
  - en: |
      Upgrade the cluster: change `lab.replica.truncation`.
    zh: 给集群“升级”：修改 `lab.replica.truncation`。

solution:
  say:
    en: |
      With leader epochs, the follower cuts nothing until a leader tells it to, and still has {{ heldAfterRestart }}
      records after its restart. Today's controller adds a second guard, and takes a restarted broker out of the ISR.
    zh: 有了 Leader 纪元，Follower 在 Leader 发话之前什么都不截，重启后仍有 {{ heldAfterRestart }} 条消息。如今的控制器还多了一道保险：把重启过的 Broker 移出 ISR。
  change:
    cluster: { settings: { lab.replica.truncation: leader-epoch } }
  wrong:
    - topics: { transfers: { settings: { flush.messages: 1 } } }
    - topics: { transfers: { settings: { min.insync.replicas: 2 } } }
    - cluster: { settings: { replica.high.watermark.checkpoint.interval.ms: 100 } }
