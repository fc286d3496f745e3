# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: replication
order: 90
title:
  en: Acknowledged is not on disk
  zh: 已确认不等于已落盘
summary:
  en: Three replicas and acks=all survive any crash, and not one power cut.
  zh: 三副本加 acks=all 扛得住进程崩溃，却扛不住一次断电。

cluster:
  racks: [a, a, a, b, c]
topics:
  trades: { replicas: [[0, 1, 2]], settings: { min.insync.replicas: 2 } }
producers:
  desk: { settings: { acks: all } }

measures:
  kept:
    say: { en: Trades in the log, zh: 日志中的交易 }
    is: records('trades').length
  isWhole:
    is: brokers.every(b => b.state == 'running' && !b.fenced) && partition('trades').isr.length == partition('trades').replicas.length
  replicaCount:
    say: { en: Replicas, zh: 副本数 }
    is: partition('trades').replicas.length

intro:
  en: |
    The **desk** writes trades by the book: three replicas, `min.insync.replicas=2` and `acks=all`. The replicas were
    placed by hand, on brokers {{ partition('trades').replicas }}.

    A broker appends by writing to the operating system's **page cache**. By default, it does not wait for the disk.
  zh: |
    **desk** 写入交易的方式完全照着最佳实践：三副本、`min.insync.replicas=2`、`acks=all`。副本是手动指定的，在 Broker {{ partition('trades').replicas }} 上。

    Broker 追加消息，只是写进操作系统的**页缓存**，默认并不等待磁盘。

steps:
  - title: { en: Every process is killed, zh: 所有进程都被终止 }
    say:
      en: Three trades are acknowledged. At once, every broker in rack `a` gets `kill -9`, and is started again.
      zh: 三笔交易得到确认。紧接着，机架 `a` 的每个 Broker 都被 `kill -9`，然后重启。
    show: stage
    speed: 4
    predict:
      ask:
        en: None of them had time to flush. How many trades are lost?
        zh: 它们都没来得及刷盘。会丢几笔交易？
      number: lost
    do:
      - producer.start:
          name: desk
          stream: { count: 3, recordsPerSecond: 2, value: 'trade {{n}}' }
      - until: producer('desk').acknowledged == 3
      - rack.act: { action: kill, rack: a }
      - until: "brokers.where({ rack: 'a' }).every(b => b.fenced)"
      - rack.act: { action: start, rack: a }
      - until: isWhole
      - wait: 1s
    check: lost == 0 && kept == 3
    explain:
      en: All {{ kept }} are there. The page cache belongs to the operating system, and outlives a process.
      zh: '{{ kept }} 笔都在。页缓存属于操作系统，进程死了它还在。'

  - title: { en: The rack loses power, zh: 机架断电 }
    say:
      en: |
        Four more trades are acknowledged, and then rack `a` goes dark. The lab takes the worst case, in which the
        operating system had written nothing back yet.
      zh: 又有四笔交易得到确认，随后机架 `a` 断电。本实验取最坏情况：操作系统还没把任何一笔交易写回磁盘。
    show: stage
    speed: 4
    do:
      - producer.start:
          name: desk
          stream: { count: 4, recordsPerSecond: 2, value: 'trade {{seq:4}}' }
      - until: producer('desk').acknowledged == 7
      - remember: { endsBefore: partition('trades').logs.logEndOffset }
      - rack.act: { action: power-off, rack: a }
      - until: "brokers.where({ rack: 'a' }).every(b => b.fenced)"
    check: endsBefore == [7, 7, 7] && leader('trades') == -1
    explain:
      en: |
        The logs ended at {{ endsBefore }}. Every replica had every trade, and all of them were on one power supply.
      zh: 断电前各副本的日志末端是 {{ endsBefore }}。每个副本都有全部交易，可它们用的是同一路电源。

  - title: { en: The power is back, zh: 来电了 }
    say:
      en: The brokers start, and recover what their disks hold.
      zh: Broker 启动，从磁盘上恢复数据。
    show: ledger
    do:
      - rack.act: { action: start, rack: a }
      - until: isWhole
      - wait: 1s
    check: lost == 7 && kept == 0
    explain:
      en: All {{ lost }} acknowledged trades are gone from every replica, even those that survived the kill.
      zh: |
        {{ lost }} 笔已确认的交易从所有副本上全部消失，连躲过了 `kill -9` 的那几笔也不例外。

explain:
  en: |
    “Every message is persisted to disk” is true only after a while. Kafka's durability rests on replicas that do not
    fail together.

    In production, spread the replicas over racks or zones with separate power, and leave flushing to the operating
    system. Where that cannot be done, `flush.messages=1` syncs each append, at a high price in throughput.
  zh: |
    “每条消息都持久化到磁盘”要过一会儿才成立。Kafka 的持久性靠的是副本不会同时出故障。

    在生产环境中，把副本分散到供电独立的机架或可用区，刷盘交给操作系统。做不到时，`flush.messages=1` 可以让每次追加都同步落盘，但吞吐量的代价很高。

goals:
  - say: { en: Every acknowledged trade is still in the log, zh: 每笔已确认的交易都还在日志里 }
    check: lost == 0 && kept == 7
  - say: { en: The topic keeps at least three replicas, zh: 主题至少保持三个副本 }
    check: replicaCount >= 3
open: [topics.trades.replicas]

hints:
  - en: A trade must be on a disk, or in a machine that keeps its power.
    zh: 一笔交易要么得在磁盘上，要么得在一台没断电的机器里。
  - en: Brokers 3 and 4 are in other racks. Or look at `flush.messages`.
    zh: Broker 3 和 4 在别的机架。或者看看 `flush.messages`。

solution:
  say:
    en: |
      With replicas on brokers {{ partition('trades').replicas }}, one in each rack, two keep their power. All
      {{ kept }} trades survive, and the partition is back in service before the rack is.
    zh: 把副本放在 Broker {{ partition('trades').replicas }} 上，每个机架一个，就有两个不会断电。{{ kept }} 笔交易全部保住，而且不必等机架恢复，分区就能继续服务。
  change:
    topics: { trades: { replicas: [[0, 3, 4]] } }
  others:
    - topics: { trades: { settings: { flush.messages: 1 } } }
    - topics: { trades: { replicas: [[0, 1, 2, 3]] } }
    - topics: { trades: { replicas: [[0, 1, 3]] } }
  wrong:
    - topics: { trades: { settings: { min.insync.replicas: 3 } } }
    - topics: { trades: { settings: { flush.ms: 5000 } } }
    - topics: { trades: { replicas: [[3]] } }
