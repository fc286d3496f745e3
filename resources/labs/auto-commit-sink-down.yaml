# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 90
title:
  en: Auto commit with the sink down
  zh: 自动提交遇上下游故障
summary:
  en: The database fails, the consumer shuts down tidily, and that is what skips the records.
  zh: 数据库出故障，消费者规规矩矩地关闭，消息恰恰因此被跳过。

topics:
  readings: { replicas: [[0, 1, 2]] }
producers:
  meter:
consumers:
  loader: { commit: auto, onSinkError: close, workMs: 400, stopped: true }

measures:
  saved:
    say: { en: Readings in the database, zh: 数据库中的读数 }
    is: rows('loader').offset.unique().length
  isDone:
    is: consumer('loader').state == 'running' && consumer('loader').queued == 0 && group('loader').totalLag == 0
  savedOffsets:
    say: { en: Offsets in the database, zh: 数据库中的偏移量 }
    is: rows('loader').offset.unique().sorted()

intro:
  en: |
    The **loader** copies meter readings into a database. It is the loop from every tutorial: auto commit on, `poll()`
    and write inside a `try`, and `close()` in the `finally`.

    Auto commit stores the consumer's **position**, which moves when `poll()` hands records over, and not when they
    are written.
  zh: |
    **loader** 把电表读数写入数据库。它就是每篇教程里的那个循环：开启自动提交，在 `try` 里 `poll()` 并写库，在 `finally` 里 `close()`。

    自动提交保存的是消费者的**位置**。`poll()` 一交出消息，位置就前移了，并不等消息写完。

steps:
  - title: { en: Readings come in, zh: 读数到来 }
    say: { en: The meter sends its readings., zh: meter 发送一批读数。 }
    show: records
    focus: readings
    do:
      - producer.start:
          name: meter
          stream: { count: 10, recordsPerSecond: 5, key: 'meter-{{n}}', value: 'reading {{n}}' }
      - until: producer('meter').acknowledged == 10 && partition('readings').highWatermark == 10
    check: records('readings').length == 10
    explain:
      en: |
        {{ records('readings').length }} readings are safely in Kafka.
      zh: "{{ records('readings').length }} 条读数已稳妥地存入 Kafka。"

  - title: { en: The database goes down, zh: 数据库宕机 }
    say:
      en: |
        The loader polls them all. The database takes three, and the fourth write throws, long before the five seconds
        of `auto.commit.interval.ms` are up.
      zh: loader 一次全部取走。数据库写入三条之后，第四次写入抛出异常，此时离 `auto.commit.interval.ms` 的五秒还早。
    show: consumers
    focus: loader
    predict:
      ask:
        en: What is the group's committed offset once the program has ended?
        zh: 程序退出之后，消费者组的已提交偏移量是多少？
      options:
        - say:
            en: There is none, since the interval had not passed.
            zh: 还没有，因为提交间隔没到。
          when: committed('loader', 'readings') == null
        - say: { en: After the whole batch., zh: 在整批消息之后。 }
          when: committed('loader', 'readings') == 10
        - say:
            en: Just after the last reading that was written.
            zh: 紧跟在最后一条写成功的读数之后。
          when: committed('loader', 'readings') == saved
      explain:
        en: With auto commit on, `close()` commits the position one last time.
        zh: 开启自动提交时，`close()` 会最后再提交一次当前位置。
    do:
      - sink.down: { group: loader, afterWrites: 3 }
      - consumer.start: loader
      - until: sink('loader').refusedCount > 0
      - wait: 6s
    check: saved == 3 && committed('loader', 'readings') == 10
    explain:
      en: The database has {{ saved }} readings, and the group's offset is {{ committed('loader', 'readings') }}.
      zh: 数据库里只有 {{ saved }} 条读数，消费者组的偏移量却是 {{ committed('loader', 'readings') }}。

  - title: { en: The database is back, zh: 数据库恢复 }
    say:
      en: The database is repaired, and the loader runs again.
      zh: 数据库修好了，loader 重新运行。
    show: ledger
    do:
      - sink.up: loader
      - consumer.start: loader
        if: "!['running', 'joining'].includes(consumer('loader').state)"
      - until: isDone
      - wait: 2s
      - until: isDone
    check: skipped == 7 && saved == 3
    explain:
      en: It finds nothing to do. {{ skipped }} readings never reach the database.
      zh: 它发现无事可做。{{ skipped }} 条读数永远到不了数据库。

explain:
  en: |
    Tutorials say that auto commit loses data when the sink is down. That depends on the program. The Java client has
    no commit timer: it commits inside `poll()` and `close()`. A loop that finishes each batch before either call can
    repeat records, but cannot skip them.

    In production, look for the three shapes that break that rule: `close()` after a half-done batch, a `catch` that
    logs and goes on, and records handed to another thread.
  zh: |
    教程常说下游故障时自动提交会丢数据，其实这取决于程序怎么写。Java 客户端没有提交定时器，它只在 `poll()` 和 `close()` 等调用内部提交。只要每批都处理完再调用它们，就只会重复，不会跳过。

    在生产环境中，要排查破坏这条规则的三种写法：处理到一半就 `close()`；`catch` 之后打个日志继续；把消息交给别的线程。

goals:
  - say: { en: Every reading reaches the database, zh: 每条读数都写入了数据库 }
    check: savedOffsets == range(0, 10)
locked: [consumers.*.workMs]

hints:
  - en: Which call made the commit? Would `kill -9` have done the same harm?
    zh: 是哪个调用做的提交？换成 `kill -9` 还会有同样的后果吗？
  - en: Commit by hand after the work, or keep trying the write until it succeeds.
    zh: 处理完再手动提交，或者一直重试到写入成功。

solution:
  say:
    en: |
      With auto commit off and a commit after the work, `close()` commits nothing. All {{ saved }} readings arrive,
      and {{ duplicated }} are written twice. Retrying the write also works, as long as the outage is shorter than
      `max.poll.interval.ms`.
    zh: 关闭自动提交、处理完再提交之后，`close()` 不会提交任何东西。{{ saved }} 条读数全部入库，其中 {{ duplicated }} 条写了两遍。重试写入同样可行，前提是故障时间短于 `max.poll.interval.ms`。
  change:
    consumers: { loader: { commit: after-work } }
  others:
    - consumers: { loader: { onSinkError: retry } }
    - consumers: { loader: { onSinkError: crash } }
    - consumers: { loader: { sink: store-offset } }
  wrong:
    - consumers: { loader: { settings: { auto.commit.interval.ms: 600000 } } }
    - consumers: { loader: { shape: swallowed-error, commit: after-work } }
    - consumers: { loader: { settings: { max.poll.records: 1 } } }
    - consumers: { loader: { sink: upsert } }
