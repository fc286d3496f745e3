# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: basics
order: 10
title:
  en: Topics, partitions and offsets
  zh: 主题、分区与偏移量
summary:
  en: Where a record goes, what its address is, and why reading does not remove it.
  zh: 消息写到哪里，它的地址是什么，为什么读过之后它还在。

topics:
  rides: { replicas: [[0, 1, 2], [1, 2, 0]] }
producers:
  app:
consumers:
  dispatch: { commit: after-work, workMs: 400, stopped: true }

intro:
  en: |
    A taxi **app** writes each ride request as a **record** to the **topic** `rides`. A topic is only a name for a
    set of logs, its **partitions**. This one has {{ topic('rides').partitions.length }}, each led by a different
    server, or **broker**.
  zh: |
    打车应用 **app** 把每个叫车请求作为一条**消息**写入**主题** `rides`。主题只是一组日志的名字，这些日志叫作**分区**。这个主题有 {{ topic('rides').partitions.length }} 个分区，各由一台不同的服务器（即 **Broker**）负责。

steps:
  - title: { en: A log only grows at its end, zh: 日志只在末尾增长 }
    say:
      en: The app sends three requests to partition 0. The broker numbers each as it appends it.
      zh: app 向分区 0 发送三个请求。Broker 每追加一条，就给它编一个号。
    show: records
    focus: rides
    do:
      - producer.start:
          name: app
          stream:
            { count: 3, recordsPerSecond: 1, partition: 0, value: 'to the {{cycle:airport|station|harbour}}' }
      - until: producer('app').acknowledged == 3
    check:
      - records('rides', 0).offset == [0, 1, 2]
      - leader('rides', 0) != leader('rides', 1)
    explain:
      en: |
        That number is the record's **offset**. These got {{ records('rides', 0).offset }}, and will keep them for
        good.
      zh: 这个编号就是消息的**偏移量**。这几条得到的是 {{ records('rides', 0).offset }}，以后不会再变。

  - title: { en: Another partition, zh: 另一个分区 }
    say: { en: The topic's fourth request goes to partition 1., zh: 这个主题的第四个请求发往分区 1。 }
    show: records
    focus: rides
    predict:
      ask: { en: Which offset does it get?, zh: 它的偏移量是多少？ }
      number: fourth.offset
      explain:
        en: Each partition counts for itself. A topic has no numbering of its own.
        zh: 每个分区各自计数，主题没有统一的编号。
    do:
      - producer.send: { name: app, record: { partition: 1, value: to the museum } }
        as: fourth
      - wait: 1s
    check: fourth.offset == 0 && records('rides').count(r => r.offset == 0) == 2
    explain:
      en: |
        Two records now have offset {{ fourth.offset }}. A record's full address is its topic, partition and offset.
      zh: 现在有两条消息的偏移量都是 {{ fourth.offset }}。一条消息的完整地址是：主题、分区、偏移量。

  - title: { en: A consumer reads, zh: 消费者来读取 }
    say:
      en: The **consumer** dispatch fetches the requests, and finds a driver for each.
      zh: '**消费者** dispatch 拉取这些请求，逐个安排司机。'
    show: groups
    focus: dispatch
    predict:
      ask:
        en: Once it has handled all four, how many records are left in the topic?
        zh: 四个请求都处理完之后，主题里还剩几条消息？
      number: records('rides').length
      explain:
        en: Reading removes nothing. Records go when they are old, whether or not anyone has read them.
        zh: 读取不会删除任何消息。消息过期才会被删除，与有没有人读过无关。
    do:
      - consumer.start: dispatch
      - until: processed == 4 && committed('dispatch', 'rides', 0) == 3 && committed('dispatch', 'rides', 1) == 1
    check: records('rides').length == 4 && records('rides', 0).at(-1).offset == 2
    explain:
      en: |
        Dispatch has only moved its bookmark, by **committing** an offset. In partition 0 the last record is at
        {{ records('rides', 0).at(-1).offset }}, and the commit is {{ committed('dispatch', 'rides', 0) }}: it names
        the next record to read.
      zh: |
        dispatch 只是挪动了书签，也就是**提交**了偏移量。分区 0 的最后一条消息位于 {{ records('rides', 0).at(-1).offset }}，而提交的是 {{ committed('dispatch', 'rides', 0) }}：它指向下一条要读的消息。

explain:
  en: |
    A partition is a log that keeps its order, and an offset is a place in it. Between partitions there is no order
    at all.

    In production, log the partition and offset of any record that gives trouble: with those you can always find it
    again. Do not count records by subtracting offsets, since compaction and transactions leave gaps.
  zh: |
    分区是一份保持顺序的日志，偏移量是其中的一个位置。分区与分区之间没有任何顺序。

    在生产环境中，遇到有问题的消息，请把它的分区和偏移量记入日志，凭这两项就能再找到它。不要用偏移量相减来统计消息条数，因为压实和事务会留下空洞。
