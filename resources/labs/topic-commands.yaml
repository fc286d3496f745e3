# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: basics
order: 70
title:
  en: The topic commands, then and now
  zh: 主题命令的今与昔
summary:
  en: Create, describe and alter a topic, and see what became of --zookeeper.
  zh: 创建、查看和修改主题，顺便看看 --zookeeper 去了哪里。

intro:
  en: |
    Kafka comes with shell scripts for managing topics. Many tutorials show them with flags that no longer exist.
    This terminal runs today's commands, and translates the old ones.
  zh: Kafka 自带管理主题的 Shell 脚本，但许多教程里的参数早已不存在。这里的终端运行的是现在的命令，也会把旧写法翻译过来。

steps:
  - title: { en: 'Create, as the tutorials do', zh: 照着教程创建 }
    say:
      en: We paste a line from an old tutorial, with `--zookeeper localhost:2181`.
      zh: 我们从旧教程里粘贴一行命令，其中带有 `--zookeeper localhost:2181`。
    show: terminal
    do:
      - terminal.run: kafka-topics.sh --zookeeper localhost:2181 --create --topic clicks --partitions 2 --replication-factor 3
      - wait: 500ms
    check:
      - terminal.today.includes('--bootstrap-server') && !terminal.today.includes('--zookeeper')
      - topic('clicks').partitions.length == 2
    explain:
      en: |
        A real Kafka rejects that flag, and since 4.0 it has no ZooKeeper at all. Tools talk to any broker, named by
        `--bootstrap-server`. The terminal shows the line as you would type it today.
      zh: 真正的 Kafka 会拒绝这个参数，而且从 4.0 起已经完全没有 ZooKeeper 了。工具通过 `--bootstrap-server` 连接任意一个 Broker。终端里给出了这行命令现在的写法。

  - title: { en: Describe, zh: 查看 }
    say:
      en: '`--describe` prints a line for each partition.'
      zh: '`--describe` 为每个分区打印一行。'
    show: terminal
    do:
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --describe --topic clicks
    check:
      - terminal.output.includes(partition('clicks').replicas.join(','))
      - partition('clicks').isr.length == 3
    explain:
      en: |
        For partition 0, `Leader` is broker {{ leader('clicks') }}, which takes its writes. `Replicas` lists the
        brokers that should have a copy: {{ partition('clicks').replicas }}. `Isr`, the **in-sync replicas**, lists
        those that are keeping up, the leader included.
      zh: |
        以分区 0 为例：`Leader` 是 Broker {{ leader('clicks') }}，负责接收写入；`Replicas` 是应当持有副本的 Broker：{{ partition('clicks').replicas }}；`Isr` 即**同步副本集合**，是其中跟得上进度的那些，包括 Leader 自己。

  - title: { en: Alter the partitions, zh: 修改分区数 }
    say:
      en: We ask for four partitions, and then think better of it and ask for three.
      zh: 我们先把分区数改为四，随后又反悔，想改成三。
    show: terminal
    predict:
      ask: { en: How many partitions does the topic end up with?, zh: 主题最终有几个分区？ }
      number: topic('clicks').partitions.length
      explain:
        en: The count can only grow. Kafka has no way to merge one partition's log into another's.
        zh: 分区数只能增加。Kafka 无法把一个分区的日志并入另一个。
    do:
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --alter --topic clicks --partitions 4
      - wait: 1s
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --alter --topic clicks --partitions 3
    check: terminal.exitCode == 1 && topic('clicks').partitions.length == 4
    explain:
      en: The second command was refused, and the topic keeps {{ topic('clicks').partitions.length }} partitions.
      zh: 第二条命令被拒绝了，主题仍有 {{ topic('clicks').partitions.length }} 个分区。

  - title: { en: Alter the replication factor, zh: 修改副本因子 }
    say:
      en: |
        Some tutorials say that `--alter` changes the replication factor too. We try it, and then **reassign** each
        partition to two brokers.
      zh: 有的教程说 `--alter` 也能修改副本因子。我们先试一试，再把每个分区**重新分配**到两个 Broker 上。
    show: terminal
    do:
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --alter --topic clicks --replication-factor 2
      - remember: { afterAlter: "partition('clicks').replicas.length" }
      - topic.set-replication-factor: { topic: clicks, replicationFactor: 2 }
      - until: topic('clicks').partitions.every(p => p.replicas.length == 2)
    check: terminal.exitCode == 1 && afterAlter == 3
    explain:
      en: |
        The flag works only with `--create`. Reassignment took the factor from {{ afterAlter }} to
        {{ partition('clicks').replicas.length }}, and can raise it as well. Kafka's tool for that is
        `kafka-reassign-partitions.sh`.
      zh: |
        这个参数只能与 `--create` 一起使用。重新分配把副本因子从 {{ afterAlter }} 改成了 {{ partition('clicks').replicas.length }}，同样也可以调高。Kafka 中对应的工具是 `kafka-reassign-partitions.sh`。

  - title: { en: Change a setting, zh: 修改配置 }
    say:
      en: Settings have a tool of their own now, `kafka-configs.sh`. We keep clicks for one day.
      zh: 配置现在由专门的工具 `kafka-configs.sh` 管理。我们把点击数据的保留时间设为一天。
    show: terminal
    do:
      - terminal.run: kafka-configs.sh --bootstrap-server localhost:9092 --alter --entity-type topics --entity-name clicks --add-config retention.ms=86400000
      - wait: 500ms
      - terminal.run: kafka-configs.sh --bootstrap-server localhost:9092 --describe --entity-type topics --entity-name clicks
    check: terminal.output.includes('retention.ms=86400000')
    explain:
      en: The same tool lists it among the topic's `Dynamic configs`, and no broker had to restart.
      zh: 同一个工具把它列在主题的 `Dynamic configs` 中，没有任何 Broker 需要重启。

explain:
  en: |
    Settings can change at any time, and replicas can be moved. Adding partitions is the one change that cannot be
    undone.

    In production, give `--partitions` and `--replication-factor` when you create a topic, since Kafka's default for
    both is 1.
  zh: |
    配置随时可以修改，副本也可以迁移，唯独增加分区无法撤销。

    在生产环境中，创建主题时请明确给出 `--partitions` 和 `--replication-factor`，因为两者在 Kafka 中的默认值都是 1。
