# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 90
title:
  en: The topic that would not stay deleted
  zh: 删不掉的主题
summary:
  en: Deletion is real and quick. But one forgotten producer can bring the name back.
  zh: 删除是真删，而且很快。但一个被遗忘的生产者就能让同名主题复活。

cluster:
  settings: { log.segment.delete.delay.ms: 5000 }
topics:
  old-events: { partitions: 3 }
producers:
  nightly-job:
locked: [producers]

choices:
  job:
    say: { en: The nightly job, zh: 夜间任务 }
    options:
      forgotten: { en: Is left running, zh: 继续运行 }
      retired: { en: Is switched off before the deletion, zh: 在删除之前停用 }

measures:
  topicExists:
    say: { en: The topic exists, zh: 主题存在 }
    is: topics.name.includes('old-events')

intro:
  en: |
    The topic `old-events` is no longer needed, and is to be deleted. Nobody remembers that a **nightly job** still
    writes to it.

    Brokers keep deleted files for a minute by default. Here that is cut to five seconds.
  zh: |
    主题 `old-events` 已经没用了，准备删除。没人记得还有一个夜间任务 **nightly-job** 在往里写。

    Broker 默认会把已删除的文件再保留一分钟，这里缩短为五秒。

steps:
  - title: { en: Last night, zh: 昨天夜里 }
    say: { en: 'The job writes a few records, and exits.', zh: 任务写入几条消息，然后退出。 }
    show: stage
    do:
      - producer.start:
          name: nightly-job
          stream: { count: 6, recordsPerSecond: 3, key: 'event-{{n}}' }
      - until: producer('nightly-job').acknowledged == 6
      - producer.delete: nightly-job
      - remember: { partitionsBefore: "topic('old-events').partitions.length" }
    check: records('old-events').length == 6
    explain:
      en: The topic has {{ partitionsBefore }} partitions, and {{ records('old-events').length }} records in all.
      zh: 主题有 {{ partitionsBefore }} 个分区，共 {{ records('old-events').length }} 条消息。

  - title: { en: Delete it, zh: 删除 }
    say:
      en: We run `kafka-topics.sh --delete`.
      zh: 执行 `kafka-topics.sh --delete`。
    show: topics
    predict:
      ask: { en: What has happened a second later?, zh: 一秒钟之后是什么情况？ }
      options:
        - say:
            en: It is only marked for deletion, until the brokers restart.
            zh: 只是被标记为删除，要等 Broker 重启才生效。
          when: topicExists
        - say: { en: 'It is gone, and so are its files.', zh: 主题和文件都已消失。 }
          when: '!topicExists && state.cluster.deletions.length == 0'
        - say:
            en: It is gone for clients, and its files go a little later.
            zh: 对客户端来说已经消失，文件稍后删除。
          when: '!topicExists && state.cluster.deletions.length == 1'
      explain:
        en: |
          The tutorials' "marked for deletion" dates from when `delete.topic.enable` was off by default. It is on
          now, and if it is off the command fails.
        zh: 教程里的“标记删除”来自 `delete.topic.enable` 默认关闭的年代。它现在默认开启；如果关闭，删除命令会直接失败。
    do:
      - terminal.run: kafka-topics.sh --bootstrap-server localhost:9092 --delete --topic old-events
      - wait: 1s
    check: "!topicExists && state.cluster.deletions.stage == ['renamed']"
    explain:
      en: The topic has left the metadata, and each broker has renamed its folders to end in `-delete`.
      zh: 主题已从元数据中移除，各个 Broker 把它的目录改成了以 `-delete` 结尾的名字。

  - title: { en: The files go, zh: 文件被清除 }
    say:
      en: The brokers remove the renamed folders in the background.
      zh: Broker 在后台清除改名后的目录。
    show: topics
    do:
      - until: state.cluster.deletions.length == 0
    check: '!topicExists'
    explain: { en: 'Nothing is left of it, and there is no undo.', zh: 什么都没有留下，也无法撤销。 }

  - title: { en: Tonight, zh: 今天夜里 }
    say:
      en: It is time for the nightly job. A producer begins by asking a broker about its topic.
      zh: 又到了夜间任务运行的时间。生产者做的第一件事，是向 Broker 查询它的主题。
    show: topics
    predict:
      ask:
        en: The job sends a record to the deleted topic. What happens?
        zh: 任务向已删除的主题发送一条消息。会发生什么？
      options:
        - say: { en: 'A new, empty topic of that name is made.', zh: 会新建一个同名的空主题。 }
          when: topicExists && records('old-events').length == 1
        - say: { en: 'The send fails, as there is no such topic.', zh: 发送失败，因为主题不存在。 }
          when: tonight.error != null
        - say: { en: 'The topic is restored, with its records.', zh: 主题连同原有消息一起恢复。 }
          when: topicExists && records('old-events').length > 1
    do:
      - producer.save:
          producer: { name: nightly-job, topic: old-events, settings: { max.block.ms: 2000 } }
        if: job == 'forgotten'
      - producer.send: { name: nightly-job, record: { key: event-7, value: record 7 } }
        if: job == 'forgotten'
        mayFail: true
        as: tonight
      - wait: 1s
    check: tonight.offset == 0 && topic('old-events').partitions.length == 1
    explain:
      en: |
        The name is back, with {{ topic('old-events').partitions.length }} partition where there were
        {{ partitionsBefore }}. The record got offset {{ tonight.offset }}, and the job saw no error.
      zh: |
        这个名字又回来了，分区数从原来的 {{ partitionsBefore }} 变成了 {{ topic('old-events').partitions.length }}。消息的偏移量是 {{ tonight.offset }}，任务没有收到任何错误。

explain:
  en: |
    The deletion worked. But `auto.create.topics.enable` is on by default, so asking for a missing topic creates it,
    with default settings. A mistyped topic name does the same.
  zh: 删除本身是成功的。但 `auto.create.topics.enable` 默认开启，查询一个不存在的主题就会按默认配置把它创建出来。主题名写错时也是如此。

goals:
  - say: { en: The topic stays deleted, zh: 主题删除后不再出现 }
    check: '!topicExists'

hints:
  - en: Who made the new topic, and what allowed it?
    zh: 新主题是谁创建的？是什么允许它这样做？
  - en: Look at the brokers' `auto.create.topics.enable`.
    zh: 看看 Broker 的 `auto.create.topics.enable`。

solution:
  say:
    en: |
      With auto-creation off, the job's send fails, and its owner finds out. In production, turn it off and create
      topics on purpose. Before deleting one, stop everything that writes to it or reads it.
    zh: 关闭自动创建后，任务的发送会失败，它的负责人就会发现问题。在生产环境中，请关闭自动创建，只显式地创建主题。删除主题之前，先停掉所有读写它的程序。
  change:
    cluster: { settings: { auto.create.topics.enable: false } }
  others:
    - choices: { job: retired }
  wrong:
    - cluster: { settings: { delete.topic.enable: false } }
