# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: racks
order: 40
title:
  en: Stuck on a stalled follower
  zh: 困在停滞的 Follower 上
summary:
  en: The cluster has moved on, and one consumer sees nothing new for minutes.
  zh: 集群早已恢复，一个消费者却好几分钟看不到新消息。

topics:
  prices: { replicas: [[0, 1, 2]] }
producers:
  feed:
consumers:
  board: { settings: { client.rack: b } }
  archive:

measures:
  source:
    is: consumer('board').progress.at(0).readReplica
  behindArchiveMs:
    say: { en: Milliseconds behind the archive, zh: 比 archive 晚的毫秒数 }
  nearReads:
    say: { en: Fetches served within its rack, zh: 在本机架得到响应的拉取 }
  boardOffsets:
    say: { en: Offsets on the board, zh: board 收到的偏移量 }
    is: rows('board').offset

intro:
  en: |
    The price **board** has `client.rack=b`, so it reads from the follower in its own rack, broker 1. The **archive**
    names no rack, and reads from the leader.

    A follower serves only what is below its own high watermark.
  zh: |
    价格看板 **board** 配置了 `client.rack=b`，所以从同机架的 Follower Broker 1 读取。**archive** 没有指定机架，从 Leader 读取。

    Follower 只提供它自己高水位之前的消息。

steps:
  - title: { en: Both keep up, zh: 两边都跟得上 }
    say: { en: The feed sends a few prices., zh: feed 发送几条价格。 }
    show: stage
    do:
      - producer.start:
          name: feed
          stream: { count: 3, recordsPerSecond: 2, value: 'price {{n}}' }
      - until: consumers.every(c => c.processed == 3)
      - remember:
          nearReads: "events('records-fetched').where({ clientId: 'board' }).count(e => e.replica.brokerId == 1)"
    check: source == 1 && nearReads > 0
    explain:
      en: Both have {{ consumer('board').processed }} prices, and the board got its own from broker {{ source }}.
      zh: 两边都收到了 {{ consumer('board').processed }} 条价格，board 的来自 Broker {{ source }}。

  - title: { en: The follower stalls, zh: Follower 停滞 }
    say:
      en: Broker 1 stops copying from the leader, but still answers its clients. More prices come in.
      zh: Broker 1 不再从 Leader 复制，但仍然响应客户端。新的价格还在到来。
    show: stage
    speed: 16
    do:
      - net.stall: 1
      - remember: { stalledAtMs: now }
      - producer.start:
          name: feed
          stream: { count: 3, recordsPerSecond: 2, value: 'price {{seq:4}}' }
      - until: consumer('archive').processed == 6 && !partition('prices').isr.includes(1)
      - remember: { recoveredAtMs: now }
    check: consumer('board').processed == 3 && partition('prices').isr.length == 2
    explain:
      en: |
        After {{ round((recoveredAtMs - stalledAtMs) / 1000) }} seconds broker 1 was taken out of the ISR, and the
        archive got the new prices. For the cluster, the trouble is over.
      zh: |
        {{ round((recoveredAtMs - stalledAtMs) / 1000) }} 秒后 Broker 1 被移出 ISR，archive 收到了新价格。对集群来说，麻烦已经过去了。

  - title: { en: The board waits, zh: board 还在等 }
    say:
      en: The board is still fetching from broker 1.
      zh: board 仍在向 Broker 1 拉取。
    show: consumers
    focus: board
    speed: 16
    predict:
      ask:
        en: Its follower is out of the ISR. When does the board get the new prices?
        zh: 它的 Follower 已不在 ISR 中。board 什么时候能收到新价格？
      options:
        - say:
            en: Within seconds, since the follower sends it back to the leader.
            zh: 几秒之内，Follower 会让它回去找 Leader。
          when: consumer('board').processed == 6 && behindArchiveMs < 60000
        - say:
            en: After minutes, when its choice of replica expires.
            zh: 几分钟后，等它选定的副本到期。
          when: consumer('board').processed == 6 && behindArchiveMs >= 60000
        - say: { en: Not until broker 1 recovers., zh: 要等到 Broker 1 恢复。 }
          when: consumer('board').processed < 6
    do:
      - until: consumer('board').processed == 6
        within: 6m
        mayFail: true
      - remember: { behindArchiveMs: now - recoveredAtMs }
    check: behindArchiveMs > 240000 && source == null && rows('board').offset == range(0, 6)
    explain:
      en: |
        It showed old prices for another {{ round(behindArchiveMs / 1000) }} seconds, with no error: an empty answer
        looks like a quiet topic. Then it asked the leader again, and caught up with nothing missing.
      zh: 它又显示了 {{ round(behindArchiveMs / 1000) }} 秒的旧价格，没有任何报错：空的响应看起来就像主题里没有新消息。之后它重新去问 Leader，一条不少地追了上来。

explain:
  en: |
    The leader chooses a follower only when it is asked. The consumer keeps that choice for `metadata.max.age.ms`,
    five minutes by default, unless a fetch fails or the replica goes offline.

    In production, lower that setting wherever you set `client.rack`, and alert on lag measured against the leader.
  zh: |
    Leader 只在被问到时才挑选 Follower。除非拉取失败或副本离线，消费者会把这个选择保留 `metadata.max.age.ms` 那么久，默认五分钟。

    在生产环境中，凡是设置了 `client.rack` 的地方都要调低这个值，并对以 Leader 为准的积压设置告警。

goals:
  - say:
      en: The board has every price within 30 seconds of the archive
      zh: board 收齐价格的时间，比 archive 晚不超过 30 秒
    check: behindArchiveMs <= 30000 && boardOffsets == range(0, 6)
  - say:
      en: While all is well, it still reads within its rack
      zh: 一切正常时，它仍在本机架内读取
    check: nearReads > 0

hints:
  - en: The leader would not choose broker 1 now. How often does the board ask it?
    zh: 现在 Leader 不会再选 Broker 1 了。board 多久才去问它一次？
  - en: Lower the board's `metadata.max.age.ms`.
    zh: 调低 board 的 `metadata.max.age.ms`。

solution:
  say:
    en: |
      With `metadata.max.age.ms=15000`, the board goes back to the leader that often, and is
      {{ round(behindArchiveMs / 1000, 1) }} s behind the archive. The price is a few more requests.
    zh: 设置 `metadata.max.age.ms=15000` 后，board 每隔这么久就回去问一次 Leader，只比 archive 晚 {{ round(behindArchiveMs / 1000, 1) }} 秒。代价是多几个请求。
  change:
    consumers: { board: { settings: { metadata.max.age.ms: 15000 } } }
  wrong:
    - consumers: { board: { settings: { client.rack: null } } }
    - cluster: { settings: { replica.lag.time.max.ms: 10000 } }
